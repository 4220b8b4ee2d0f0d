import job

from pathlib import Path

import polars as pl

from doings.io.tsv import write_tsv
from doings.predict.protocol.history import select_history
from doings.schemas import ACTIVITY_KEY, POSTS
from doings.settings.stages import ProtocolSettings

shard = Path(job.input.posts) / f"part-{job.wildcards.shard}.parquet"
posts = pl.read_parquet(shard, columns=POSTS.names())
in_shard = pl.col("user_id").is_in(posts["user_id"].unique().implode())
selection = select_history(
    posts,
    pl.read_parquet(job.input.phrases),
    pl.scan_parquet(job.input.activities).select(ACTIVITY_KEY).filter(in_shard).collect(),
    pl.scan_parquet(job.input.users).select("user_id", "profile").filter(in_shard).collect(),
    ProtocolSettings.of(job.settings),
)
selection.history.write_parquet(job.output.history)
selection.activities.write_parquet(job.output.activities)
selection.participants.write_parquet(job.output.participants)
selection.targets.write_parquet(job.output.targets)
write_tsv(selection.funnel, job.output.funnel)
