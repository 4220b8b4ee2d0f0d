import job

import numpy as np
import polars as pl

from doings.clusters.labels import with_clusters
from doings.study.schemas import score_table

centroids = pl.read_parquet(job.input.centroids)["centroid"].to_numpy()
classes = pl.read_parquet(job.input.classes)
users = pl.read_parquet(job.input.examples).filter(split="test").select("user_id").unique()
users = users.sort("user_id").with_row_index("row")
done = with_clusters(
    pl.scan_parquet(list(job.input.activities)),
    pl.scan_parquet(job.input.assignments),
    len(centroids),
).join(users.lazy(), on="user_id")
rows, clusters = done.select("row", "cluster").collect()
counts = np.zeros((len(users), len(centroids)), dtype=np.float32)
np.add.at(counts, (rows.to_numpy(), clusters.to_numpy()), 1)
centred = centroids - centroids.mean(axis=0)
lift = np.exp(5 * (counts @ centred / (counts.sum(axis=1, keepdims=True) + 10)) @ centred.T)
members = np.eye(classes["label"].max() + 1)[classes["label"]]
by_label = lift[:, classes["cluster"]] @ (members / np.maximum(members.sum(axis=0), 1))
probabilities = by_label / by_label.sum(axis=1, keepdims=True)
score_table(users["user_id"], probabilities).write_parquet(job.output.scores)
