import job

import polars as pl

from doings.measure.values.ranking import rank_clusters

scores = pl.read_parquet(job.input.scores)
job.write(ranking=rank_clusters(scores, pl.scan_parquet(job.input.activities)))
