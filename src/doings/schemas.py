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

# One row for each valid phrase. `position` is its verb's offset in the text, in characters.
# `query` is null where no query matches.
ACTIVITIES = pl.Schema(
    {
        "post_id": pl.String(),
        "user_id": pl.String(),
        "query": pl.String(),
        "phrase": pl.String(),
        "infinitive": pl.String(),
        "created_at": TIME,
        "position": pl.UInt32(),
        "subject": pl.String(),
        "form": pl.String(),
        "confidence": pl.Float32(),
    }
)

# The chosen clustering, numbered from 0. The last four hold lists, with " | " between the items.
CLUSTERS = pl.Schema(
    {
        **{"cluster": pl.Int32(), "name": pl.String()},
        **dict.fromkeys(["activities", "phrases", "users"], pl.UInt32()),
        "mixed": pl.Boolean(),
        **dict.fromkeys(["coverage", "tightness", "min_fit", "stability"], pl.Float64()),
        **dict.fromkeys(["examples", "nearest", "nearest_names", "keywords"], pl.String()),
    }
)
