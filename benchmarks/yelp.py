"""The Yelp branch: the ALSTM against padded Keras, reading a dump, and the whole branch.

With real files in `yelp/` under `--data`, the whole branch also runs on those.
"""

import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from doings.demo.reviews import generate_businesses, generate_reviews
from doings.settings.yelp import YelpSettings
from doings.sharing import read_tsv
from harness import Options, Result, clock, clock_workflow, main

DUMP_REVIEWS, DUMP_BUSINESSES = 6_990_280, 150_346  # January 2022
CLASSES, VOCABULARY = 14, 20_000


def measure(options: Options) -> Iterator[Result]:
    yield from time_reading(options)
    yield from time_branch(options)
    yield from time_training(options)


def time_reading(options: Options) -> Iterator[Result]:
    for form, share in [("JSON", 1), ("zip of a gzipped tar", 0.1)]:
        folder = options.scratch / f"dump-{share}"
        count = max(int(DUMP_REVIEWS * options.scale * share), 5000)
        files = write_dump(folder, count)
        gigabytes = sum(file.stat().st_size for file in files) / 1e9
        source = folder if form == "JSON" else pack_as_yelp_does(files, options.scratch)
        study = options.scratch / f"reading-{share}"
        target = "results/yelp/reviews.parquet"
        timing = clock_workflow(study, target, cores=options.threads, yelp_reviews=str(source))
        drawn = len(pl.read_parquet(study / target))
        size = f"{count:,} reviews, {gigabytes:.1f} GB, {form}"
        yield Result("Yelp: read, label and draw", size, timing, quality=f"{drawn:,} drawn")
        for file in files:
            file.unlink()


def write_dump(folder: Path, count: int) -> list[Path]:
    folder.mkdir()
    files = [folder / f"yelp_academic_dataset_{kind}.json" for kind in ("business", "review")]
    businesses = count * DUMP_BUSINESSES // DUMP_REVIEWS
    generate_businesses(businesses).write_ndjson(files[0])
    with files[1].open("wb") as stream:
        for first in range(0, count, 100_000):
            size = min(100_000, count - first)
            block = generate_reviews(size, businesses=businesses, sentences=22, seed=0, first=first)
            block.write_ndjson(stream)
    return files


def pack_as_yelp_does(files: list[Path], folder: Path) -> Path:
    with (
        zipfile.ZipFile(
            folder / "Yelp-JSON.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as zip,
        zip.open("Yelp JSON/yelp_dataset.tar", "w", force_zip64=True) as member,
        tarfile.open(fileobj=member, mode="w:gz", compresslevel=1) as tar,
    ):
        for file in files:
            tar.add(file, file.name)
    return folder / "Yelp-JSON.zip"


def time_branch(options: Options) -> Iterator[Result]:
    """All seven models, or below scale 1 only those that take seconds."""
    models = {"models": "all" if options.scale >= 1 else "SVM, TF-IDF"}
    studies = {"demo": {"yelp": models}}
    if options.data and (real := options.data / "yelp").exists():
        studies["real"] = {"yelp": models, "yelp_reviews": str(real), "yelp_per_class": 400}
    for name, settings in studies.items():
        study, target = options.scratch / name, "results/yelp/accuracy.tsv"
        timing = clock_workflow(study, target, cores=options.threads, **settings)
        first = read_tsv(study / target).row(0, named=True)
        drawn = len(pl.read_parquet(study / "results/yelp/reviews.parquet"))
        yield Result(
            f"Yelp: whole branch, models {models['models']}",
            f"{drawn:,} {name} reviews",
            timing,
            quality=f"{first['model']} {first['accuracy']:.1f}% on unseen businesses",
        )


def time_training(options: Options) -> Iterator[Result]:
    """An epoch of ALSTM-DE-TE at the default settings, after one that compiles it."""
    from doings.neural.training import draw_batches
    from doings.yelp.alstm import Features, build_trainer
    from padded_alstm import pad, padded_twin

    settings, random = YelpSettings(), np.random.default_rng(0)
    batches = max(int(36 * options.scale), 2)
    count = batches * settings.batch_size
    # Lengths and word frequencies are those of real reviews, of which half are under 100 words.
    lengths = random.lognormal(np.log(97), 0.8, count).astype(int).clip(1, settings.max_words)
    zipf = 1 / (np.arange(VOCABULARY) + 2.7)
    tokens = random.choice(VOCABULARY, lengths.sum(), p=zipf / zipf.sum()).astype(np.int32)
    features = Features(
        vectors=random.normal(0, 0.5, (VOCABULARY, 100)).astype(np.float32),
        sequences=np.split(tokens, lengths.cumsum()[:-1]),
        weekdays=np.eye(7, dtype=np.float32)[random.integers(7, size=count)],
        keywords=random.random((count, CLASSES), np.float32),
    )
    labels, context = random.integers(CLASSES, size=count), features.context("ALSTM-DE-TE")
    rows = draw_batches(np.arange(count), settings.batch_size, random, lengths)
    trainer = build_trainer(features, "ALSTM-DE-TE", settings, seed=0)
    twin = padded_twin(trainer.model)

    def padded(batch: np.ndarray) -> list[np.ndarray]:
        return [pad([features.sequences[row] for row in batch]), context[batch]]

    logits = twin.predict_on_batch(padded(rows[0]))
    expected = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    difference = np.abs(trainer.predict(rows[0], batch_size=settings.batch_size) - expected).max()
    targets = np.eye(CLASSES, dtype=np.float32)[labels]
    ours, _ = clock(
        lambda: [float(trainer.step(trainer.inputs(b, random), targets[b])) for b in rows],
        repeats=3,
    )
    size = f"{count:,} reviews, {settings.hidden_size} units"
    shuffled = draw_batches(np.arange(count), settings.batch_size, random)
    for stage, epoch in [("", shuffled), (", Keras given our batches of like length", rows)]:
        stock, _ = clock(
            lambda epoch=epoch: [twin.train_on_batch(padded(b), labels[b]) for b in epoch],
            repeats=2,
        )
        quality = f"outputs differ by {difference:.0e}"
        yield Result(f"ALSTM training{stage}", size, ours, stock, quality)


if __name__ == "__main__":
    main(measure)
