import job

from pathlib import Path

import polars as pl

from doings.clusters.labels import labelled_slices
from doings.io.parquet import write_parts

shards = sorted(Path(job.input.posts).glob("*.parquet")) if job.input.posts else []
slices = labelled_slices(
    pl.scan_parquet(job.input.activities),
    pl.scan_parquet(job.input.assignments),
    names=pl.read_parquet(job.input.centroids, columns=["cluster", "name"]),
    posts=pl.scan_parquet(shards) if shards else None,
)
write_parts(slices, job.output.labelled)
