import job

from pathlib import Path

import polars as pl

from doings.clusters.nearest import assign
from doings.encoding.embeddings import embedding_blocks
from doings.predict.features import (
    ACTIVITY_COLUMNS,
    ADDITIONAL,
    ALL,
    KNOWN,
    describe_reports,
    describe_words,
    write_people,
)
from doings.predict.schemas import HISTORY

# A participant is seen only through their usable history. Others can only be learnt from.
history = pl.scan_parquet(job.input.history).select(HISTORY.names())
shard = pl.scan_parquet(Path(job.input.posts) / f"part-{job.wildcards.shard}.parquet")
participants = pl.scan_parquet(job.input.participants)
others = shard.select(HISTORY.names()).join(participants, on="user_id", how="anti")
users = shard.select(pl.col("user_id").unique().sort()).collect().to_series()
people = describe_words(users, pl.concat([history, others]).collect())

known = pl.read_parquet(job.input.known).filter("matched")
activities = pl.scan_parquet(job.input.activities).filter(pl.col("user_id").is_in(users.implode()))
reported = activities.select(ACTIVITY_COLUMNS).collect(engine="streaming")

centroids = pl.read_parquet(job.input.centroids)["centroid"].to_numpy()
k, dimensions = centroids.shape
in_shard = pl.col("infinitive").is_in(reported["infinitive"].unique().implode())
assignments = pl.scan_parquet(job.input.assignments).filter(k=k).filter(in_shard)
assigned = assignments.drop("k").collect(engine="streaming")
nearest = [
    pl.DataFrame({"infinitive": phrases, "cluster": assign(vectors, centroids)})
    for phrases, vectors in embedding_blocks(job.input.additional_embeddings)
]
sources = {
    KNOWN: (known, assigned, job.input.embeddings),
    ALL: (reported, assigned, job.input.embeddings),
    ADDITIONAL: (
        pl.read_parquet(job.input.additional),
        pl.concat([assigned.clear(), *nearest]),
        job.input.additional_embeddings,
    ),
}
for name, (table, clusters, vectors) in sources.items():
    column = describe_reports(
        users, table, clusters, embedding_blocks(vectors), dimensions=dimensions
    )
    people = people.with_columns(column.alias(name))
write_people(people, job.output.people)
