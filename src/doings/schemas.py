"""The tables that pass between stages."""

import polars as pl

TIME = pl.Datetime("us", "UTC")

FUNNEL = pl.Schema(
    {"stage": pl.String(), "unit": pl.String(), "reason": pl.String(), "count": pl.Int64()}
)

QUERIES = pl.Schema({"query": pl.String(), "source": pl.String()})

# What identifies a post, and an activity.
POST_KEY = ["user_id", "post_id"]
ACTIVITY_KEY = [*POST_KEY, "position"]

# `created_at` may be null. `keep_columns` follow.
POSTS = pl.Schema(
    {"post_id": pl.String(), "user_id": pl.String(), "created_at": TIME, "text": pl.String()}
)

# One row for each author, by `user_id`. `profile` may be null. Further columns of `users` follow.
USERS = pl.Schema({"user_id": pl.String(), "profile": pl.String()})

# One row for each verb occurrence that its author really did. `position` orders those of a post.
# `query` is null in an additional activity, which no query matched.
ACTIVITIES = pl.Schema(
    {
        "post_id": pl.String(),
        "user_id": pl.String(),
        "query": pl.String(),
        "phrase": pl.String(),
        "infinitive": pl.String(),
        "created_at": TIME,
        "position": pl.UInt32(),
    }
)

# Clusters are numbered from 0 to k - 1.
ASSIGNMENTS = pl.Schema({"infinitive": pl.String(), "k": pl.Int32(), "cluster": pl.Int32()})

LABELLED_ACTIVITIES = pl.Schema({**ACTIVITIES, "cluster": pl.Int32(), "name": pl.String()})


def embeddings(dimensions: int) -> pl.Schema:
    """Unit vectors of the distinct phrases, by `infinitive`, and how often each occurs."""
    vector = pl.Array(pl.Float32, dimensions)
    return pl.Schema({"infinitive": pl.String(), "embedding": vector, "count": pl.UInt32()})


def centroids(dimensions: int) -> pl.Schema:
    """The chosen clustering, by `cluster`: k rows, each with a unit vector."""
    return pl.Schema(
        {"cluster": pl.Int32(), "name": pl.String(), "centroid": pl.Array(pl.Float32, dimensions)}
    )
