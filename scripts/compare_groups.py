import job

import polars as pl

from doings.io.tsv import write_tsv
from doings.measure.groups.comparison import compare_groups

groups = compare_groups(
    pl.scan_parquet(job.input.labelled).select("user_id", "cluster"),
    pl.read_parquet(job.input.members),
    names=pl.read_parquet(job.input.centroids, columns=["cluster", "name"]),
)
write_tsv(groups, job.output.groups, decimals=6)
