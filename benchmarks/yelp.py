"""The Yelp branch: reading a dump, and the whole branch.

With real files in `yelp/` under `--data`, the whole branch also runs on those.
"""

import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from doings.demo.reviews import generate_businesses, generate_reviews
from doings.io.tsv import read_tsv
from harness import Options, Result, clock_workflow, main

DUMP_REVIEWS, DUMP_BUSINESSES = 6_990_280, 150_346  # January 2022


def measure(options: Options) -> Iterator[Result]:
    yield from time_reading(options)
    yield from time_branch(options)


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


if __name__ == "__main__":
    main(measure)
