"""Keeping small groups out of the tables and figures that are passed on."""

import polars as pl
import polars.selectors as cs

from doings.privacy import MIN_GROUP_USERS

RARER = "(rarer activities)"


def common_activities(table: pl.DataFrame, column: str = "activity") -> list[str]:
    """Those that enough participants did for their names and figures to be shared."""
    people = table.drop_nulls(column).group_by(column).agg(pl.n_unique("participant"))
    return people.filter(pl.col("participant") >= MIN_GROUP_USERS)[column].to_list()


def pool_rare(table: pl.DataFrame, common: list[str], *columns: str) -> pl.DataFrame:
    return table.with_columns(
        pl.when(pl.col(name).is_in(common) | pl.col(name).is_null())
        .then(name)
        .otherwise(pl.lit(RARER))
        for name in columns
    )


def shareable_readings(labelled: pl.DataFrame) -> pl.DataFrame:
    """Labelled readings with the rarer activities pooled, or left out if the pool is small too."""
    pooled = pool_rare(labelled, common_activities(labelled), "activity")
    return pooled.filter(pl.col("activity").is_in(common_activities(pooled)))


def large_groups(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("participants") >= MIN_GROUP_USERS)


def blank_small_groups(scores: pl.DataFrame) -> pl.DataFrame:
    return scores.with_columns(pl.when(pl.col("participants") >= MIN_GROUP_USERS).then(cs.float()))
