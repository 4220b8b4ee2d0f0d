"""From clusters to the labels of a task. Only training targets are counted."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from doings.predict.protocol.plan import TASKS, TOP
from doings.predict.schemas import CLASSES, EXAMPLES

_MOST_MIN_COUNT = 100


@dataclass(frozen=True)
class Fold:
    """One fold of one task."""

    examples: pl.DataFrame
    classes: pl.DataFrame

    @property
    def labels(self) -> int:
        return self.classes["label"].n_unique()

    def users(self, split: str) -> pl.Series:
        return self.examples.filter(split=split)["user_id"].unique().sort()


def label_targets(
    targets: pl.DataFrame,
    clusters: pl.DataFrame,
    splits: pl.DataFrame,
    *,
    k: int,
    folds: int,
    min_count: int | None,
) -> dict[str, list[Fold]]:
    """The folds of each task. `clusters` gives the `cluster` of each `infinitive`."""
    targets = targets.join(clusters, on="infinitive", maintain_order="left").join(
        splits, on="user_id", how="semi", maintain_order="left"
    )
    tasks: dict[str, list[Fold]] = {task: [] for task in TASKS}
    for number in range(folds):
        # Adding columns, unlike joining, lets all folds share one copy of the targets.
        split = targets.with_columns(_look_up("user_id", "split", splits.filter(fold=number)))
        counts = np.bincount(split.filter(split="train")["cluster"].to_numpy(), minlength=k)
        for task in TASKS:
            classes = all_classes(counts, min_count) if task == "all" else top_classes(counts)
            examples = split.with_columns(_look_up("cluster", "label", classes)).drop_nulls("label")
            tasks[task].append(Fold(examples.select(EXAMPLES.names()), classes))
    return tasks


def top_classes(counts: np.ndarray) -> pl.DataFrame:
    """The clusters with the most training targets. Targets in other clusters leave the task."""
    commonest = np.argsort(-counts, kind="stable")[:TOP]
    clusters = np.sort(commonest[counts[commonest] > 0])
    return _table(clusters, other=np.zeros(len(clusters), dtype=bool))


def all_classes(counts: np.ndarray, min_count: int | None) -> pl.DataFrame:
    """Every cluster. Those with fewer training targets than `min_count` share the last label."""
    least = min_count or min(_MOST_MIN_COUNT, max(1, math.ceil(counts.mean() / 2)))
    return _table(np.arange(len(counts)), other=counts < least)


def _look_up(key: str, value: str, table: pl.DataFrame) -> pl.Expr:
    found = pl.col(key).replace_strict(
        table[key], table[value], default=None, return_dtype=table.schema[value]
    )
    return found.alias(value)


def _table(clusters: np.ndarray, *, other: np.ndarray) -> pl.DataFrame:
    labels = np.where(other, np.sum(~other), np.cumsum(~other) - 1)
    return pl.DataFrame({"cluster": clusters, "label": labels, "other": other}).cast(CLASSES)
