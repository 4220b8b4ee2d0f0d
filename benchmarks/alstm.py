"""An epoch of ALSTM-DE-TE at the default settings, beside the same network in padded Keras."""

from collections.abc import Iterator

import numpy as np

from doings.lstm.training import draw_batches
from doings.settings.yelp import YelpSettings
from doings.yelp.alstm import BATCH_SIZE, MAX_WORDS, Features, build_trainer
from harness import Options, Result, clock_in_turn, main
from padded_alstm import pad, padded_twin

CLASSES, VOCABULARY = 14, 20_000


def measure(options: Options) -> Iterator[Result]:
    settings, random = YelpSettings(), np.random.default_rng(0)
    batches = max(int(36 * options.scale), 2)
    count = batches * BATCH_SIZE
    # Lengths and word frequencies are those of real reviews, of which half are under 100 words.
    lengths = random.lognormal(np.log(97), 0.8, count).astype(int).clip(1, MAX_WORDS)
    zipf = 1 / (np.arange(VOCABULARY) + 2.7)
    tokens = random.choice(VOCABULARY, lengths.sum(), p=zipf / zipf.sum()).astype(np.int32)
    features = Features(
        vectors=random.normal(0, 0.5, (VOCABULARY, 100)).astype(np.float32),
        sequences=np.split(tokens, lengths.cumsum()[:-1]),
        weekdays=np.eye(7, dtype=np.float32)[random.integers(7, size=count)],
        keywords=random.random((count, CLASSES), np.float32),
    )
    labels, context = random.integers(CLASSES, size=count), features.context("ALSTM-DE-TE")
    rows = draw_batches(np.arange(count), BATCH_SIZE, random, lengths)
    trainer = build_trainer(features, "ALSTM-DE-TE", hidden_size=settings.hidden_size, seed=0)
    twin = padded_twin(trainer.model)

    def padded(batch: np.ndarray) -> list[np.ndarray]:
        return [pad([features.sequences[row] for row in batch]), context[batch]]

    logits = twin.predict_on_batch(padded(rows[0]))
    expected = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    difference = np.abs(trainer.predict(rows[0], batch_size=BATCH_SIZE) - expected).max()
    targets = np.eye(CLASSES, dtype=np.float32)[labels]
    size = f"{count:,} reviews, {settings.hidden_size} units"
    shuffled = draw_batches(np.arange(count), BATCH_SIZE, random)
    (ours, _), (stock, _), (sorted_stock, _) = clock_in_turn(
        lambda: [float(trainer.step(trainer.get_batch(b, random), targets[b])) for b in rows],
        lambda: [twin.train_on_batch(padded(b), labels[b]) for b in shuffled],
        lambda: [twin.train_on_batch(padded(b), labels[b]) for b in rows],
    )
    quality = f"outputs differ by {difference:.0e}"
    yield Result("ALSTM training", size, ours, stock, quality)
    yield Result("ALSTM training, Keras given our batches of like length", size, ours, sorted_stock)


if __name__ == "__main__":
    main(measure)
