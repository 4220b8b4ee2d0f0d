import job

import polars as pl

from doings.clusters.describing import choose_k, cluster_table, describe, neighbours, with_names
from doings.clusters.labels import with_clusters
from doings.encoding.encoder import load_encoder
from doings.io.tsv import write_tsv
from doings.parts import count_rows

sweep = pl.read_parquet(job.input.sweep)
assignments = pl.scan_parquet(job.input.assignments)
swept = sweep["k"].unique().to_list()
k = choose_k(job.settings.k, swept, phrases=count_rows(assignments) // len(swept))
job.log.info("Describing the clustering with k = %d", k)

chosen = sweep.filter(k=k)
centroids = chosen["centroid"].to_numpy()
activities = pl.scan_parquet(job.input.activities).select("user_id", "infinitive")
clusters = describe(
    with_clusters(activities, assignments, k),
    centroids,
    load_encoder(job.input.encoder, threads=job.threads),
    min_users=job.settings.quote_min_users,
)
distances = with_names(neighbours(centroids), clusters["name"])
sizes = assignments.filter(k=k).group_by("cluster").len("phrases").collect()

chosen.select("cluster", clusters["name"], "centroid").write_parquet(job.output.centroids)
write_tsv(cluster_table(clusters, sizes, distances), job.output.clusters)
write_tsv(distances, job.output.distances)
