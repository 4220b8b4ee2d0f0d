"""From a business's Yelp categories to one of the paper's activities."""

import polars as pl

from doings.funnel import KEPT, first_failed, tally
from doings.io.columns import BROKEN

REASONS = ("no_category", "no_activity", "ambiguous")


def label_businesses(
    businesses: pl.DataFrame, table: pl.DataFrame, *, mixed: str
) -> tuple[pl.DataFrame, dict[str, int]]:
    """Each business once, with `activity` and `verdict`, and the counts by verdict.

    A category of the table speaks for its activity unless another of the business's categories
    replaces it. If they speak for several, the business is ambiguous, or with `mixed="first"`
    follows the earliest of them in the table.
    """
    readable = businesses.filter(~pl.col(BROKEN), pl.col("business_id").is_not_null())
    merged = readable.group_by("business_id").agg(pl.col("categories").explode().drop_nulls())
    rules = table.with_row_index("rank").with_columns(_key("category"))
    matched = (
        merged.explode("categories")
        .select("business_id", category=_key("categories"))
        .join(rules, on="category")
    )
    replaced = matched.explode("replaces").select("business_id", category=_key("replaces"))
    votes = (
        matched.join(replaced, on=["business_id", "category"], how="anti")
        .drop_nulls("activity")
        .group_by("business_id")
        .agg(pl.col("activity").sort_by("rank").first(), fits=pl.n_unique("activity"))
    )
    checks = (
        pl.col("categories").list.len() == 0,
        pl.col("activity").is_null(),
        (pl.col("fits") > 1) & (mixed == "drop"),
    )
    labelled = merged.join(votes, on="business_id", how="left").select(
        "business_id",
        "activity",
        first_failed(dict(zip(REASONS, checks, strict=True))),
    )
    lost = {"unreadable": len(businesses) - len(readable), "duplicate": len(readable) - len(merged)}
    return labelled, lost | tally(labelled["verdict"], [*REASONS, KEPT])


def _key(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase()
