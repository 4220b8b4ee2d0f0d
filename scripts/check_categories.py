import job

import polars as pl

from doings.yelp.label_files import read_checked_phrases
from doings.yelp.phrases import agreement, label_phrases

checked = pl.concat(
    read_checked_phrases(file, encoding=job.settings.encoding) for file in job.paths("checked")
)
phrases = checked["infinitive"]
embeddings = job.encoder().encode(phrases)
learnt_from = map(job.read, ("reviews", "vectors", "examples"))
given = label_phrases([(phrases, embeddings)], *learnt_from, **job.settings.yelp)
job.write(scores=agreement(checked["activity"], given["activity"]), decimals=1)
