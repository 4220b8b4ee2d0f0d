import job

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.predict.protocol.splits import given_split
from doings.predict.semantic.training import train

# Nothing is tested on this model, so it learns from all whom the users table does not keep back.
given = given_split(pl.read_parquet(job.input.users))
reserved = pl.Series(dtype=pl.String)
if given is not None:
    reserved = given.filter(pl.col("split").fill_null("test") == "test")["user_id"]

model = train(
    job.input.people,
    pl.read_parquet(job.input.centroids)["centroid"].to_numpy(),
    load_encoder(job.input.encoder, threads=job.threads),
    pl.read_parquet(job.input.targets).filter(~pl.col("user_id").is_in(reserved.implode())),
    held_out=reserved,
    seed=job.settings.seed,
)
model.save(job.output.model)
