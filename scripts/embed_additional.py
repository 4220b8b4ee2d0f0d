import job

import polars as pl

from doings.encoding.embeddings import embed_phrases
from doings.predict.protocol.visibility import ADDITIONAL

additional = pl.scan_parquet(job.input.visible).filter(kind=ADDITIONAL)
job.write(embeddings=embed_phrases(additional, job.encoder()))
