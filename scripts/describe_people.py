import job

from pathlib import Path

import polars as pl

from doings.encoding.embeddings import embedding_blocks
from doings.semantic.people import ALL, KNOWN, describe_people, write_people
from doings.study.schemas import HISTORY

# A participant is seen only through their usable history. Others can only be learnt from.
history = pl.scan_parquet(job.input.history).select(HISTORY.names())
shard = pl.scan_parquet(Path(job.input.posts) / f"part-{job.wildcards.shard}.parquet")
participants = pl.scan_parquet(job.input.participants)
others = shard.select(HISTORY.names()).join(participants, on="user_id", how="anti")

columns = ["user_id", "post_id", "created_at", "infinitive"]
known = pl.scan_parquet(job.input.known).filter("matched").select(columns).collect()
users = shard.select(pl.col("user_id").unique()).collect().to_series()
activities = pl.scan_parquet(job.input.activities).filter(pl.col("user_id").is_in(users.implode()))
reported = activities.select(columns).collect(engine="streaming")

k, dimensions = pl.read_parquet(job.input.centroids)["centroid"].to_numpy().shape
in_shard = pl.col("infinitive").is_in(reported["infinitive"].unique().implode())
clusters = pl.scan_parquet(job.input.assignments).filter(k=k).filter(in_shard).drop("k")
people = describe_people(
    users,
    pl.concat([history, others]).collect(),
    {KNOWN: known, ALL: reported},
    clusters.collect(engine="streaming"),
    embedding_blocks(job.input.embeddings),
    dimensions=dimensions,
)
write_people(people, job.output.people)
