"""The clusters that users reported before their targets."""

import polars as pl

from doings.predict.schemas import HABITS


def count_habits(history_activities: pl.LazyFrame, clusters: pl.DataFrame) -> pl.DataFrame:
    """HABITS, from the `cluster` of each `infinitive`.

    An unmatched phrase does not count even where it has a cluster: it may have one only because
    it recurs as the user's target.
    """
    return (
        history_activities.filter("matched")
        .join(clusters.lazy(), on="infinitive")
        .group_by("user_id", "cluster")
        .len("count")
        .cast(HABITS)
        .sort("user_id", "cluster")
        .collect()
    )
