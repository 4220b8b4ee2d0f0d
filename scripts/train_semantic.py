import job

import polars as pl

from doings.predict.protocol.splits import reserved_users
from doings.predict.semantic.training import train

train(
    list(map(pl.scan_parquet, job.input.features)),
    pl.read_parquet(job.input.centroids)["centroid"].to_numpy(),
    job.encoder(),
    pl.read_parquet(job.input.targets),
    held_out=reserved_users(pl.read_parquet(job.input.users)),
    seed=job.settings.seed,
).save(job.output.model)
