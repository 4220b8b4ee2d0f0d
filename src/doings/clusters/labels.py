"""Activities with their clusters."""

import polars as pl

from doings.schemas import LABELLED_ACTIVITIES, POSTS

_POST_KEY = ["user_id", "post_id"]


def with_clusters(activities: pl.LazyFrame, assignments: pl.LazyFrame, k: int) -> pl.LazyFrame:
    """Add each activity's `cluster` at `k`."""
    chosen = assignments.filter(k=k).select("infinitive", "cluster")
    return activities.join(chosen, on="infinitive", maintain_order="left")


def label_activities(
    activities: pl.LazyFrame, assignments: pl.LazyFrame, names: pl.DataFrame
) -> pl.LazyFrame:
    """Add `cluster` and `name`, from the clustering that `names` has one row a cluster of."""
    return (
        with_clusters(activities, assignments, len(names))
        .join(names.lazy(), on="cluster", maintain_order="left")
        .select(*LABELLED_ACTIVITIES)
    )


def with_kept_columns(labelled: pl.LazyFrame, posts: pl.LazyFrame) -> pl.LazyFrame:
    """Add the posts' further columns. One whose name is taken gets the suffix `_post`."""
    kept = posts.drop(set(POSTS) - set(_POST_KEY))
    used = kept.join(labelled.select(_POST_KEY), on=_POST_KEY, how="semi")
    return labelled.join(used, on=_POST_KEY, how="left", suffix="_post", maintain_order="left")
