"""Activities with their clusters."""

from collections.abc import Iterator

import polars as pl

from doings.parts import PART_ROWS, count_rows
from doings.schemas import LABELLED_ACTIVITIES, POST_KEY, POSTS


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
    kept = posts.drop(set(POSTS) - set(POST_KEY))
    used = kept.join(labelled.select(POST_KEY), on=POST_KEY, how="semi")
    return labelled.join(used, on=POST_KEY, how="left", suffix="_post", maintain_order="left")


def labelled_slices(
    activities: pl.LazyFrame,
    assignments: pl.LazyFrame,
    names: pl.DataFrame,
    posts: pl.LazyFrame | None,
) -> Iterator[pl.DataFrame]:
    """The labelled activities in order, a slice at a time, so that no join holds every phrase."""
    for start in range(0, count_rows(activities), PART_ROWS):
        rows = activities.slice(start, PART_ROWS).collect().lazy()
        needed = assignments.filter(k=len(names)).join(rows, on="infinitive", how="semi")
        labelled = label_activities(rows, needed, names).collect(engine="streaming")
        if posts is not None:
            labelled = with_kept_columns(labelled.lazy(), posts).collect(engine="streaming")
        yield labelled
