import job

import polars as pl

from doings.clusters.labels import label_activities

labelled = label_activities(
    pl.scan_parquet(job.input.activities),
    pl.scan_parquet(job.input.assignments),
    pl.read_parquet(job.input.centroids, columns=["cluster", "name"]),
    pl.scan_parquet(f"{job.input.posts}/part-*.parquet") if job.input.posts else None,
)
job.write(labelled=labelled)
