import job

from pathlib import Path

import polars as pl

from doings.clusters.labels import label_activities, with_kept_columns

labelled = label_activities(
    pl.scan_parquet(job.input.activities),
    pl.scan_parquet(job.input.assignments),
    names=pl.read_parquet(job.input.centroids, columns=["cluster", "name"]),
)
if job.input.posts:
    shards = sorted(Path(job.input.posts).glob("*.parquet"))
    labelled = with_kept_columns(labelled, pl.scan_parquet(shards))
labelled.sink_parquet(job.output.labelled)
