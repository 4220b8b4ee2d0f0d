"""All that the model sees of a person, in one row: their words and the activities they report.

A row depends on nobody else, so one table serves every fold. Its columns are `user_id`, the lists
of `describe_words`, and columns of reports.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
import pyarrow.parquet as pq
from scipy.sparse import csc_array, csr_array

from doings.predict.protocol.targets import OLDEST_FIRST
from doings.predict.semantic.vocabulary import count_words

# The reports that a prediction may use, and all of them, which a model may learn from.
KNOWN, ALL = "known", "all"
# The additional activities, which no query matched. Only those that a prediction may use are held.
ADDITIONAL = "additional"
ACTIVITY_COLUMNS = ("user_id", "post_id", "created_at", "infinitive")
BLOCK_USERS = 1024

# A post counts half once this many have followed it. About a third of posts report an activity.
_HALF_WEIGHT_POSTS = 40
_HALF_WEIGHT_REPORTS = 15
# What is on a person's mind fades faster: it halves every few posts.
_TOPIC_HALF_LIFE, _TOPIC_POSTS = 3, 20
# Encoding is the model's main cost, so it reads the openings of each person's latest ones.
_ADDITIONAL_PER_USER = 100
_OPENING = r"^\S*(?:\s+\S+){0,7}"


@dataclass(frozen=True)
class Reports:
    """Some people's activities, added up with their weights."""

    vectors: np.ndarray
    """People by dimensions of the encoder."""
    clusters: csr_array
    """People by clusters."""

    @classmethod
    def of(cls, column: pl.Series, k: int) -> Self:
        vectors, clusters, weights = column.struct.unnest()
        starts = np.concatenate([[0], clusters.list.len().cum_sum()]).astype(np.int64)
        values, columns = (each.explode().drop_nulls().to_numpy() for each in (weights, clusters))
        by_cluster = csr_array((values.astype(float), columns, starts), shape=(len(column), k))
        return cls(vectors.to_numpy().astype(float), by_cluster)

    @property
    def amounts(self) -> np.ndarray:
        """A column of each person's total weight."""
        return self.clusters.sum(axis=1)[:, None]


def describe_words(users: pl.Series, posts: pl.DataFrame) -> pl.DataFrame:
    """One row for each of `users`, in order: `words`, `word_weights` and the `latest_` of both."""
    posts = posts.select("user_id", "text", later=_later(), weight=_recency(_HALF_WEIGHT_POSTS))
    latest = posts.filter(pl.col("later") < _TOPIC_POSTS).with_columns(
        weight=0.5 ** (pl.col("later") / _TOPIC_HALF_LIFE)
    )
    people = users.to_frame("user_id")
    for prefix, table in (("", posts), ("latest_", latest)):
        lists = {"words": pl.col("word"), "word_weights": pl.col("weight").cast(pl.Float32)}
        named = (column.alias(prefix + name) for name, column in lists.items())
        listed = count_words(table).group_by("user_id").agg(named)
        people = people.join(listed, on="user_id", how="left", maintain_order="left")
    return people


def describe_reports(
    users: pl.Series,
    activities: pl.DataFrame,
    clusters: pl.DataFrame,
    embeddings: Iterable[tuple[pl.Series, np.ndarray]],
    *,
    dimensions: int,
) -> pl.Series:
    """A column of reports, in the order of `users`.

    `clusters` gives the `cluster` of each distinct `infinitive`, and `embeddings` yields phrases
    with their vectors, a block at a time.
    """
    phrases = clusters.sort("infinitive").with_row_index("column")
    reports = (
        _weigh_activities(activities)
        .join(users.to_frame("user_id").with_row_index("row"), on="user_id")
        .join(phrases, on="infinitive")
    )
    sums = _add_vectors(reports, phrases["infinitive"], embeddings, (len(users), dimensions))
    return _as_column(reports, sums)


def choose_additional(unmatched: pl.DataFrame) -> pl.DataFrame:
    """ACTIVITY_COLUMNS of the additional activities that the model reads."""
    return (
        unmatched.sort(*OLDEST_FIRST, "position")
        .group_by("user_id", maintain_order=True)
        .tail(_ADDITIONAL_PER_USER)
        .with_columns(pl.col("infinitive").str.extract(_OPENING, 0))
        .select(ACTIVITY_COLUMNS)
    )


def write_people(people: pl.DataFrame, path: str | Path) -> None:
    people.write_parquet(path, row_group_size=BLOCK_USERS, compression="lz4")


def read_people(shards: Sequence[str | Path], users: Set[str]) -> Iterator[pl.DataFrame]:
    """The rows of `users`, a block at a time."""
    for shard in shards:
        with pq.ParquetFile(shard) as file:
            for group in range(file.num_row_groups):
                block = pl.DataFrame(file.read_row_group(group, use_threads=False))
                if any(wanted := [user in users for user in block["user_id"]]):
                    yield block.filter(wanted)


def _later() -> pl.Expr:
    """The number of the author's later posts. Undated ones are oldest."""
    time = pl.col("created_at").to_physical().fill_null(-(2**63))
    return time.rank("min", descending=True).over("user_id") - 1


def _recency(half_weight: int) -> pl.Expr:
    return half_weight / (half_weight + _later())


def _weigh_activities(activities: pl.DataFrame) -> pl.DataFrame:
    """Activities of one post are about one event, so n of them count as the root of n."""
    posts = activities.group_by("user_id", "post_id").agg(pl.first("created_at"), size=pl.len())
    weights = posts.select(
        "user_id", "post_id", weight=_recency(_HALF_WEIGHT_REPORTS) / pl.col("size").sqrt()
    )
    return activities.select("user_id", "post_id", "infinitive").join(
        weights, on=["user_id", "post_id"]
    )


def _add_vectors(
    reports: pl.DataFrame,
    phrases: pl.Series,
    embeddings: Iterable[tuple[pl.Series, np.ndarray]],
    shape: tuple[int, int],
) -> np.ndarray:
    sums = np.zeros(shape)
    if reports.is_empty():
        return sums
    weight, row, column = (reports[name].to_numpy() for name in ("weight", "row", "column"))
    weights = csc_array((weight, (row, column)), shape=(shape[0], len(phrases)))
    for block, vectors in embeddings:
        columns = phrases.search_sorted(block).clip(upper_bound=len(phrases) - 1)
        wanted = phrases.gather(columns) == block
        used = weights[:, columns.filter(wanted).to_numpy()].tocsr()
        rows = np.flatnonzero(np.diff(used.indptr))
        sums[rows] += used[rows] @ vectors[wanted.to_numpy()]
    return sums


def _as_column(reports: pl.DataFrame, vectors: np.ndarray) -> pl.Series:
    by_cluster = (
        reports.group_by("row", "cluster")
        .agg(pl.sum("weight").cast(pl.Float32))
        .sort("row", "cluster")
        .group_by("row")
        .agg(clusters="cluster", weights="weight")
    )
    return (
        pl.DataFrame({"vector": vectors.astype(np.float32)})
        .with_row_index("row")
        .join(by_cluster, on="row", how="left", maintain_order="left")
        .select("vector", pl.col("clusters", "weights").fill_null([]))
        .to_struct()
    )
