import job

from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from doings.clusters.labels import labelled_slices

shards = sorted(Path(job.input.posts).glob("*.parquet")) if job.input.posts else []
slices = labelled_slices(
    pl.scan_parquet(job.input.activities),
    pl.scan_parquet(job.input.assignments),
    names=pl.read_parquet(job.input.centroids, columns=["cluster", "name"]),
    posts=pl.scan_parquet(shards) if shards else None,
)
first = next(slices).to_arrow()
with pq.ParquetWriter(job.output.labelled, first.schema, compression="zstd") as writer:
    writer.write_table(first)
    for rows in slices:
        writer.write_table(rows.to_arrow())
