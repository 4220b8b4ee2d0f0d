import job

import polars as pl

from doings.clusters.describing import describe_clustering
from doings.settings.stages import ClusterSettings

clusters, distances = describe_clustering(
    pl.scan_parquet(job.input.activities),
    pl.scan_parquet(job.input.assignments),
    pl.read_parquet(job.input.sweep),
    job.encoder(),
    ClusterSettings.of(job.settings),
)
centroids = clusters.select("cluster", "name", "centroid")
job.write(clusters=clusters.drop("centroid"), centroids=centroids, distances=distances)
