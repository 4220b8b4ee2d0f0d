"""Scores of classifiers, in per cent.

All start from outcomes: how many test `rows` of a `group` have each `actual` and `predicted`
class. A group's rows depend on each other, as a business's reviews or a participant's readings do.
The other columns, with `model` among them, identify a run.
"""

import numpy as np
import polars as pl
from scipy.stats import bootstrap
from sklearn.metrics import precision_recall_fscore_support

_RUN = pl.exclude("group", "actual", "predicted", "rows")


def accuracy_table(
    outcomes: pl.DataFrame, *, resamples: int, seed: int, baseline: str | None = None
) -> pl.DataFrame:
    """A row for each run on one test set: its `rows`, `groups` and three scores.

    They are `accuracy`, `balanced_accuracy` (the mean recall), and the latter's `gain` over the
    model `baseline`, or else the first. Each has `_ci_low` and `_ci_high`, the 95% percentile
    interval of a bootstrap of groups. All runs meet the same resamples, so a gain is paired.
    """
    table = outcomes.group_by(_RUN, maintain_order=True).agg(
        pl.sum("rows"), groups=pl.n_unique("group")
    )
    reference = table["model"].index_of(baseline) if baseline else 0
    counts = _count(outcomes)
    groups = np.arange(counts.shape[-1])

    def statistic(drawn: np.ndarray) -> np.ndarray:
        tested, right = counts @ np.bincount(drawn, minlength=len(groups))
        accuracy = right.sum(axis=1) / tested.sum(axis=1)
        balanced = (right / tested.clip(min=1)).sum(axis=1) / (tested > 0).sum(axis=1)
        return 100 * np.array([accuracy, balanced, balanced - balanced[reference]])

    scores = statistic(groups)
    low = high = np.full_like(scores, np.nan)
    if len(groups) > 1:
        low, high = bootstrap(
            [groups], statistic, n_resamples=resamples, method="percentile", rng=seed
        ).confidence_interval
    return table.with_columns(
        pl.Series(name + suffix, values[row], nan_to_null=True)
        for row, name in enumerate(("accuracy", "balanced_accuracy", "gain"))
        for suffix, values in {"": scores, "_ci_low": low, "_ci_high": high}.items()
    )


def confusion_table(outcomes: pl.DataFrame) -> pl.DataFrame:
    """Each run's `rows` by `actual` and `predicted`, zeros included, with runs in their order.

    `groups` counts those with any row of the actual class, and `share` is of that class's rows.
    """
    run = outcomes.select(_RUN).columns
    order = outcomes.select(run).unique(maintain_order=True).with_row_index("order")
    actual = outcomes.group_by(*run, "actual").agg(groups=pl.n_unique("group"))
    labels = outcomes.unpivot(["actual", "predicted"], index=run).select(*run, predicted="value")
    counts = outcomes.group_by(*run, "actual", "predicted").agg(pl.sum("rows"))
    rows = pl.col("rows").fill_null(0)
    return (
        order.join(actual, on=run)
        .join(labels.unique(), on=run)
        .join(counts, on=[*run, "actual", "predicted"], how="left")
        .with_columns(rows, share=100 * rows / rows.sum().over("order", "actual"))
        .sort("order", "actual", "predicted")
        .select(*run, "actual", "predicted", "rows", "groups", "share")
    )


def per_class_table(outcomes: pl.DataFrame) -> pl.DataFrame:
    """One run's `recall`, `precision` (null if never predicted), `f1` and `rows`, by `actual`."""
    table = outcomes.group_by(_RUN, "actual").agg(pl.sum("rows")).sort("actual")
    precision, recall, f1, _ = precision_recall_fscore_support(
        outcomes["actual"].to_list(),
        outcomes["predicted"].to_list(),
        labels=table["actual"].to_list(),
        sample_weight=outcomes["rows"].to_numpy(),
        zero_division=np.nan,
    )
    return table.select(
        pl.exclude("rows"), recall=100 * recall, precision=100 * precision, f1=100 * f1, rows="rows"
    ).fill_nan(None)


def _count(outcomes: pl.DataFrame) -> np.ndarray:
    """The rows that were tested, and those that were right: (2, n_runs, n_classes, n_groups)."""
    run = pl.col("index").min().over(pl.struct(outcomes.select(_RUN).columns))
    keys = outcomes.with_row_index().select(run, "actual", "group")
    cells = keys.select(pl.all().rank("dense") - 1).to_numpy()
    right = outcomes["rows"] * (outcomes["actual"] == outcomes["predicted"])
    counts = np.zeros((2, *cells.max(axis=0) + 1))
    np.add.at(counts[0], tuple(cells.T), outcomes["rows"].to_numpy())
    np.add.at(counts[1], tuple(cells.T), right.to_numpy())
    return counts
