import job

from pathlib import Path

import polars as pl

from doings.encoding.encoder import load_encoder
from doings.io.tsv import write_tsv
from doings.yelp.phrases import PhraseLabeller, agreement, read_checked_phrases

checked = pl.concat(
    read_checked_phrases(Path(file), encoding=job.settings.encoding) for file in job.input.checked
)
reviews = pl.read_parquet(job.input.reviews).join(
    pl.read_parquet(job.input.vectors), on="review", maintain_order="left"
)
given = PhraseLabeller.fit(reviews, pl.read_parquet(job.input.examples)).label(
    checked["infinitive"],
    load_encoder(job.input.encoder, threads=job.threads).encode(checked["infinitive"]),
    min_confidence=job.settings.yelp["min_confidence"],
)
write_tsv(agreement(checked["activity"], given["activity"]), job.output.scores, decimals=1)
