import job

import polars as pl

from doings.predict.protocol.history import select_history
from doings.schemas import ACTIVITY_KEY, POSTS

posts = job.scan("posts").select(POSTS.names()).collect()
in_shard = pl.col("user_id").is_in(posts["user_id"].unique().implode())
selection = select_history(
    posts,
    job.read("phrases"),
    job.scan("activities").select(ACTIVITY_KEY).filter(in_shard).collect(),
    job.scan("users").select("user_id", "profile").filter(in_shard).collect(),
    job.settings,
)
job.write(**vars(selection))
