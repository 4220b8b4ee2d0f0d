import job

import polars as pl

from doings.encoding.embeddings import embedding_blocks
from doings.io.tsv import write_tsv
from doings.yelp.phrases import PhraseLabeller, categorise_clusters

reviews = pl.read_parquet(job.input.reviews).join(
    pl.read_parquet(job.input.vectors), on="review", maintain_order="left"
)
labeller = PhraseLabeller.fit(reviews, pl.read_parquet(job.input.examples))
least = job.settings.yelp["min_confidence"]
phrases = pl.concat(
    texts.to_frame().hstack(labeller.label(texts, vectors, min_confidence=least))
    for texts, vectors in embedding_blocks(job.input.embeddings)
)
phrases.write_parquet(job.output.phrases)

names = pl.read_parquet(job.input.centroids, columns=["cluster", "name"])
clusters = categorise_clusters(phrases, pl.scan_parquet(job.input.assignments), names)
write_tsv(clusters, job.output.clusters, decimals=1)
