import job

import polars as pl

from doings.predict.protocol.history import select_history
from doings.schemas import ACTIVITY_KEY, POSTS
from doings.settings.stages import ProtocolSettings

posts = pl.read_parquet(job.shard_of_posts(), columns=POSTS.names())
in_shard = pl.col("user_id").is_in(posts["user_id"].unique().implode())
selection = select_history(
    posts,
    pl.read_parquet(job.input.phrases),
    pl.scan_parquet(job.input.activities).select(ACTIVITY_KEY).filter(in_shard).collect(),
    pl.scan_parquet(job.input.users).select("user_id", "profile").filter(in_shard).collect(),
    ProtocolSettings.of(job.settings),
)
job.write(**vars(selection))
