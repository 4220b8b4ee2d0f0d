import job

import polars as pl

from doings.encoding.embeddings import write_embeddings
from doings.encoding.encoder import load_encoder
from doings.predict.features import choose_additional
from doings.schemas import ACTIVITY_KEY

# A participant is seen only through their usable history. Others can only be learnt from.
known = pl.read_parquet(job.input.known).filter(~pl.col("matched"))
others = pl.read_parquet(job.input.phrases).join(
    pl.read_parquet(job.input.participants), on="user_id", how="anti"
)
theirs = pl.col("user_id").is_in(others["user_id"].unique().implode())
matched = pl.scan_parquet(job.input.activities).filter(theirs).select(ACTIVITY_KEY)
others = others.join(matched.collect(engine="streaming"), on=ACTIVITY_KEY, how="anti")

chosen = pl.concat([choose_additional(known), choose_additional(others)])
chosen.write_parquet(job.output.activities)
encoder = load_encoder(job.input.encoder, threads=job.threads)
job.log.info("Encoded %d phrases", write_embeddings(chosen.lazy(), encoder, job.output.embeddings))
