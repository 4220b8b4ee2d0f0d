import job

import faiss
import polars as pl

from doings.clusters.nearest import assign
from doings.sharing import write_tsv

table = pl.read_parquet(job.input.embeddings)
vectors = table["embedding"].to_numpy()
assignments, sweep = [], []
for k in (2**power for power in range(3, 14) if 2**power < len(table)):
    kmeans = faiss.Kmeans(vectors.shape[1], k, niter=4, spherical=True, min_points_per_centroid=1)
    kmeans.train(vectors)
    labels = assign(vectors, kmeans.centroids)
    assignments.append(table.select("infinitive", k=k, cluster=labels))
    sweep.append(
        pl.DataFrame({"centroid": kmeans.centroids}).select(
            k=k, cluster=pl.int_range(k, dtype=pl.Int32), centroid="centroid"
        )
    )
pl.concat(assignments).write_parquet(job.output.assignments)
pl.concat(sweep).write_parquet(job.output.sweep)
write_tsv(pl.concat(sweep).select("k").unique(maintain_order=True), job.output.quality)
