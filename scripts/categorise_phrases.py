import job

import polars as pl

from doings.encoding.embeddings import embedding_blocks
from doings.io.tsv import write_tsv
from doings.yelp.phrases import categorise_clusters, label_phrases

learnt_from = map(pl.read_parquet, (job.input.reviews, job.input.vectors, job.input.examples))
phrases = label_phrases(
    embedding_blocks(pl.scan_parquet(job.input.embeddings)), *learnt_from, **job.settings.yelp
)
job.write(phrases=phrases)

names = pl.read_parquet(job.input.centroids, columns=["cluster", "name"])
clusters = categorise_clusters(phrases, pl.scan_parquet(job.input.assignments), names)
write_tsv(clusters, job.output.clusters, decimals=1)
