"""The profiles and the clusters that score highest for each value: the paper's Tables 8 and 9."""

import polars as pl

from doings.privacy import MIN_GROUP_USERS

TOP_PROFILES = 10


def top_profiles(scores: pl.DataFrame, users: pl.DataFrame) -> pl.DataFrame:
    """`value rank user_id score profile`, which is personal data."""
    tops = [
        scores.select("user_id", score=scores[value])
        .top_k(TOP_PROFILES, by=["score", "user_id"], reverse=[False, True])
        .sort("score", "user_id", descending=[True, False])
        .with_row_index("rank", 1)
        .select(pl.lit(value).alias("value"), pl.all())
        for value in scores.drop("user_id").columns
    ]
    profiles = users.select("user_id", "profile")
    return pl.concat(tops).join(profiles, on="user_id", maintain_order="left")


def rank_clusters(scores: pl.DataFrame, activities: pl.LazyFrame) -> pl.DataFrame:
    """`value cluster name score users rank`: the mean score of the users who report a cluster.

    A user counts once in a cluster. Clusters with too few scored users to be anonymous are absent.
    """
    members = (
        activities.select("cluster", "name", "user_id")
        .unique()
        .join(scores.lazy().select("user_id").with_row_index("row"), on="user_id")
        .group_by("cluster", "name")
        .agg(pl.col("row").sort(), users=pl.len())
        .filter(pl.col("users") >= MIN_GROUP_USERS)
        .collect(engine="streaming")
    )
    values = scores.drop("user_id")
    matrix = values.to_numpy(order="c")
    means = [matrix[rows.to_numpy()].mean(axis=0, dtype="float64") for rows in members["row"]]
    ranked = (
        members.with_columns(
            value=pl.Series([values.columns] * len(means), dtype=pl.List(pl.String)),
            score=pl.Series([mean.tolist() for mean in means], dtype=pl.List(pl.Float64)),
        )
        .select("value", "cluster", "name", "score", "users")
        .explode("value", "score")
        .sort("value", "score", "cluster", descending=[False, True, False])
    )
    return ranked.with_columns(rank=pl.int_range(1, pl.len() + 1).over("value"))
