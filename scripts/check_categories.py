import job

from pathlib import Path

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.io.tsv import write_tsv
from doings.yelp.label_files import read_checked_phrases
from doings.yelp.phrases import agreement, label_phrases

checked = pl.concat(
    read_checked_phrases(Path(file), encoding=job.settings.encoding) for file in job.input.checked
)
phrases = checked["infinitive"]
embeddings = load_encoder(job.input.encoder, threads=job.threads).encode(phrases)
learnt_from = map(pl.read_parquet, (job.input.reviews, job.input.vectors, job.input.examples))
given = label_phrases([(phrases, embeddings)], *learnt_from, **job.settings.yelp)
write_tsv(agreement(checked["activity"], given["activity"]), job.output.scores, decimals=1)
