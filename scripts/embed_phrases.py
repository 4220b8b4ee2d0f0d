import job

import polars as pl

from doings.encoding.embeddings import distinct_phrases, write_embeddings
from doings.encoding.encoder import load_encoder

phrases = distinct_phrases(pl.scan_parquet(job.input.activities))
encoder = load_encoder(job.input.encoder, threads=job.threads)
write_embeddings(phrases, encoder, job.output.embeddings)
job.log.info("Encoded %d distinct phrases with %s", len(phrases), type(encoder).__name__)
