"""Encoding phrases, beside `SentenceTransformer.encode` at its best batch size."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from doings.encoding.cache import cached_encoder
from doings.encoding.converting import save_encoder
from doings.encoding.encoder import STOCK, load_encoder
from doings.encoding.pairs import load_pairs
from doings.encoding.relatedness import spearman
from doings.encoding.stock import StockEncoder, open_model
from doings.encoding.tuning import tune
from doings.settings.definition import Settings
from harness import Options, Result, clock, main
from phrase_samples import sample_phrases

# Each model with the number of phrases that it encodes.
DEFAULT = Settings().encoder
MODELS = {
    DEFAULT: 6000,
    "intfloat/e5-small-v2": 2000,
    "sentence-transformers/all-mpnet-base-v2": 800,
}
BATCH_SIZES = (16, 32, 64, 128)


def measure(options: Options) -> Iterator[Result]:
    phrases, _ = sample_phrases(int(MODELS[DEFAULT] * options.scale), options)
    pairs = None
    if options.data:
        pairs = load_pairs(str(options.data / "activity_pairs"), encoding="utf-8")
        pairs = pairs.filter(pl.int_range(pl.len()).over("split") < max(20, 1000 * options.scale))
    for name, count in MODELS.items():
        folder = cached_encoder(name, threads=options.threads)
        yield compare(name, folder, phrases[: int(count * options.scale)], pairs, options)
    if pairs is not None:
        model = open_model(str(cached_encoder(DEFAULT, threads=1) / STOCK), threads=1)
        splits = pairs.filter(split="train"), pairs.filter(split="dev")
        timing, epoch = clock(lambda: tune(model, *splits, seed=0))
        yield Result(
            "Tuning the encoder", f"{len(splits[0])} pairs", timing, None, f"epoch {epoch}"
        )
        save_encoder(model, options.scratch)
        yield compare("tuned", options.scratch, phrases, pairs, options)


def compare(
    name: str, folder: Path, phrases: list[str], pairs: pl.DataFrame | None, options: Options
) -> Result:
    model = open_model(str(folder / STOCK), threads=options.threads, device="cpu")
    model.encode(phrases[:16])
    stock = partial(model.encode, phrases, normalize_embeddings=True)
    runs = {size: clock(partial(stock, batch_size=size)) for size in BATCH_SIZES}
    best = min(runs, key=lambda size: runs[size][0].seconds)
    baseline, expected = runs[best]

    encoder = load_encoder(folder, threads=options.threads)
    ours, found = clock(lambda: encoder.encode(phrases), repeats=2)
    same = np.array_equal(load_encoder(folder, threads=1).encode(phrases[:200]), found[:200])
    quality = [
        f"mean cosine {np.sum(found * expected, axis=1).mean():.4f}",
        f"{'same' if same else 'OTHER'} vectors on one thread",
        f"stock's best batch {best}",
    ]
    if pairs is not None:
        dev = pairs.filter(split="dev")
        scores = spearman(encoder, dev), spearman(StockEncoder(model), dev)
        quality.append("dev Spearman {:.3f} (stock {:.3f})".format(*scores))
    stage = f"Encoding, {name.rpartition('/')[2]}"
    return Result(stage, f"{len(phrases):,} phrases", ours, baseline, "; ".join(quality))


if __name__ == "__main__":
    main(measure)
