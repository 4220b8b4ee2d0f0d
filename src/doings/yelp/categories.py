"""From a business's Yelp categories to one of the paper's activities."""

import difflib
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.funnel import KEPT, first_failed, tally
from doings.io.columns import BROKEN, LINE, Column, plain_name
from doings.io.tables import read_table
from doings.yelp.dump import split_categories
from doings.yelp.schemas import ACTIVITIES, ACTIVITY

BUNDLED = Path(__file__).parent / "data" / "categories.csv"
REASONS = ("no_category", "no_activity", "ambiguous")

_COLUMNS = {
    "category": Column(("category",)),
    "activity": Column(("activity",)),
    "replaces": Column(("replaces",), required=False),
}


def read_categories(file: Path, *, encoding: str) -> pl.DataFrame:
    """Rows of `category`, `activity` (null for none) and the list of categories it `replaces`."""
    table = read_table(file, _COLUMNS, encoding=encoding)
    replaces = table.get_column("replaces", default=pl.Series([None] * len(table), dtype=pl.String))
    table = table.with_columns(
        pl.col("category").str.strip_chars(),
        activity=parse_activities(table["activity"], table[LINE], file),
        replaces=split_categories(replaces).fill_null([]),
    )
    unusable = table.filter(pl.col("category").is_null() | ~_key("category").is_first_distinct())
    if len(unusable):
        raise InputError(
            f"Line {unusable[LINE][0]} of {file} has no category, or one that an earlier line has. "
            "Give each category one line."
        )
    return table.drop(LINE)


def parse_activities(names: pl.Series, lines: Iterable[int], file: Path) -> pl.Series:
    """Activities as people type them. An empty cell or `none` gives null."""
    known = {plain_name(name): name for name in ACTIVITIES} | {"": None, "none": None}
    parsed = []
    for name, line in zip(names.fill_null(""), lines, strict=True):
        key = plain_name(name.casefold().replace(" and ", "&"))
        if key not in known:
            nearest = difflib.get_close_matches(name, ACTIVITIES, n=1, cutoff=0)[0]
            raise InputError(
                f"Line {line} of {file} names the activity {name!r}. Did you mean {nearest!r}? "
                f"The 14 are: {', '.join(ACTIVITIES)}."
            )
        parsed.append(known[key])
    return pl.Series(parsed, dtype=ACTIVITY)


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
    met = (
        merged.explode("categories")
        .select("business_id", category=_key("categories"))
        .join(rules, on="category")
    )
    replaced = met.explode("replaces").select("business_id", category=_key("replaces"))
    votes = (
        met.join(replaced, on=["business_id", "category"], how="anti")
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
