"""Accounts of what each stage read, dropped and kept."""

from collections.abc import Iterable, Mapping

import polars as pl

from doings.schemas import FUNNEL

KEPT = "kept"
READ = "read"


def account(stage: str, unit: str, verdicts: Mapping[str, int]) -> pl.DataFrame:
    """Rows for one stage from its counts by verdict: a reason to drop, or `kept`.

    `read` is their sum, so the rows add up. Reasons keep the order given.
    """
    dropped = [(reason, count) for reason, count in verdicts.items() if reason != KEPT]
    rows = [(READ, sum(verdicts.values())), *dropped, (KEPT, verdicts.get(KEPT, 0))]
    return pl.DataFrame([(stage, unit, *row) for row in rows], schema=FUNNEL, orient="row")


def first_failed(checks: Mapping[str, pl.Expr]) -> pl.Expr:
    """A `verdict`: the name of the first check that is true of a row, else `kept`."""
    reasons = [pl.when(failed).then(pl.lit(reason)) for reason, failed in checks.items()]
    return pl.coalesce(*reasons, pl.lit(KEPT)).alias("verdict")


def tally(verdicts: pl.Series, reasons: Iterable[str] = ()) -> dict[str, int]:
    """Counts by verdict. `reasons` come first, in order, and are there even if none was met."""
    return dict.fromkeys(reasons, 0) | dict(sorted(verdicts.value_counts().iter_rows()))


def counts_of(funnel: pl.DataFrame, stage: str) -> dict[str, int]:
    """One stage's counts by reason, with `read` and `kept`."""
    return dict(funnel.filter(stage=stage).select("reason", "count").iter_rows())


def add_up(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows of several funnels as one, with the counts of a stage's shards added up."""
    summed = rows.group_by("stage", "unit", "reason", maintain_order=True).agg(pl.sum("count"))
    stage_start = pl.int_range(pl.len()).alias("row")
    return (
        summed.with_columns(stage_start)
        .sort(pl.min("row").over("stage"), pl.col("reason") == KEPT, "row")
        .drop("row")
    )
