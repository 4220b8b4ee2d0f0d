"""From files of posts to shards by user."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from doings.corpus.options import ReadOptions
from doings.funnel import account, first_failed, tally
from doings.schemas import POSTS
from doings.tables.columns import Column
from doings.tables.dates import parse_times
from doings.tables.reading import read_table


@dataclass(frozen=True)
class Corpus:
    authors: pl.DataFrame
    funnel: pl.DataFrame


def build_corpus(files: Sequence[Path], shards: Sequence[Path], options: ReadOptions) -> Corpus:
    """Write the usable posts of `files` to the Parquet files `shards`, each user's to one."""
    posts = pl.concat(_read(file, options) for file in files)
    checks = {
        "repost": pl.col("text").str.starts_with("RT @"),
        "empty": pl.col("text").is_null() | pl.col("user_id").is_null(),
        "duplicate": ~pl.struct("user_id", "text", "created_at").is_first_distinct(),
    }
    verdicts = posts.select(first_failed(checks)).to_series()
    number = pl.format("row{}", pl.int_range(pl.len()))
    posts = posts.with_columns(pl.col("post_id").fill_null(number)).filter(verdicts == "kept")
    for shard, path in enumerate(shards):
        part = posts.filter(pl.col("user_id").hash() % len(shards) == shard)
        part.sort("user_id", "created_at", maintain_order=True).write_parquet(path)
    authors = posts.select(pl.col("user_id").unique().sort(), profile=pl.lit(None, pl.String))
    return Corpus(authors, account("corpus", "posts", tally(verdicts, checks)))


def _read(file: Path, options: ReadOptions) -> pl.DataFrame:
    names = [*POSTS, *options.keep_columns]
    columns = {
        name: Column([options.columns.get(name, name)], name not in {"post_id", "created_at"})
        for name in names
    }
    rows = read_table(file, columns, encoding=options.encoding)
    rows = rows.select(
        name if name in rows else pl.lit(None, pl.String).alias(name) for name in names
    )
    times = parse_times(rows["created_at"], date_order=options.date_order, source=file)
    return rows.with_columns(times)
