import job

import polars as pl

from doings.sharing import write_tsv

assignments = pl.read_parquet(job.input.assignments)
k = job.settings.k or max(
    [
        8,
        *(
            k
            for k in assignments["k"].unique()
            if k <= 1024 and 100 * k <= assignments["infinitive"].n_unique()
        ),
    ]
)
centroids = (
    pl.read_parquet(job.input.sweep)
    .filter(k=k)
    .select("cluster", name=pl.format("cluster {}", "cluster"), centroid="centroid")
)
centroids.write_parquet(job.output.centroids)
sizes = (
    pl.read_parquet(job.input.activities)
    .join(assignments.filter(k=k), on="infinitive")
    .group_by("cluster")
    .agg(phrases=pl.n_unique("infinitive"), users=pl.n_unique("user_id"))
)
write_tsv(
    centroids.drop("centroid")
    .join(sizes, on="cluster")
    .with_columns(examples=None, nearest=None)
    .sort("cluster"),
    job.output.clusters,
)
