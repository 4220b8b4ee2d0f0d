import job

import polars as pl

from doings.encoding.embeddings import embed_phrases

job.write(embeddings=embed_phrases(pl.scan_parquet(job.input.activities), job.encoder()))
