import job

import polars as pl

from doings.predict.features import BLOCK_USERS, user_features
from doings.predict.protocol.visibility import visible_posts

history, participants = pl.read_parquet(job.input.history), pl.read_parquet(job.input.participants)
features = user_features(
    visible_posts(pl.read_parquet(job.shard_of_posts()), history, participants),
    pl.read_parquet(job.input.visible),
    pl.scan_parquet([job.input.embeddings, job.input.additional]),
    pl.read_parquet(job.input.centroids)["centroid"].to_numpy(),
)
features.write_parquet(job.output.features, row_group_size=BLOCK_USERS, compression="lz4")
