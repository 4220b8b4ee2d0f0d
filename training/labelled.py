"""The labelled posts: those of `labels.parquet` beside this file, and the folder `deeds/`."""

import zlib
from pathlib import Path

import polars as pl

LABELS = Path(__file__).with_name("labels.parquet")
_FILES = {
    "tweet": "deeds/unlabelled_tweets.parquet",
    "blog": "blogs/posts/*.parquet",
    "happydb": "happydb/posts.parquet",
}


def read_source(data: Path, source: str) -> pl.DataFrame:
    return pl.read_parquet(data / _FILES[source]).select("post_id", "user_id", "text")


def read_labelled(data: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Posts with their `source` and `split`, and their verbs by `post_id`, `start` and `end`.

    A sixth of the authors in `labels.parquet` are `dev`, and the others `train`. Of `deeds/`, a
    third is `dev` and the rest `test`.
    """
    labels = pl.read_parquet(LABELS)
    listed = labels.select("source", "post_id", "split").unique()
    own = [
        read_source(data, source).join(listed.filter(source=source), on="post_id")
        for source in _FILES
    ]
    deeds = pl.read_parquet(data / "deeds/posts.parquet")
    split = ["test" if zlib.crc32(post.encode()) % 3 else "dev" for post in deeds["post_id"]]
    posts = pl.concat([*own, deeds.with_columns(split=pl.Series(split))], how="diagonal")
    verbs = [
        labels.drop("source", "split").drop_nulls("start"),
        pl.read_csv(data / "deeds/verbs.csv"),
    ]
    return posts.sort("source", "post_id"), pl.concat(verbs, how="diagonal_relaxed")


def with_labels(found: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Add the columns of the labelled verb that each `position` hits, or nulls."""
    keys = ["post_id", "position"]
    within = pl.col("position").is_between("start", "end", closed="left")
    hits = found.select(keys).join(labels, on="post_id").filter(within).unique(keys, keep="first")
    return found.join(hits, on=keys, how="left", maintain_order="left", suffix="_labelled")
