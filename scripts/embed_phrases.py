import job

import polars as pl

from doings.encoding.embeddings import write_embeddings
from doings.encoding.encoder import load_encoder

encoder = load_encoder(job.input.encoder, threads=job.threads)
count = write_embeddings(pl.scan_parquet(job.input.activities), encoder, job.output.embeddings)
job.log.info("Encoded %d distinct phrases with %s", count, type(encoder).__name__)
