import job

import numpy as np
import polars as pl

from doings.encoding.encoder import load_encoder
from doings.predict.features import read_people
from doings.predict.protocol.reading import read_fold
from doings.predict.schemas import score_table
from doings.predict.semantic.training import train

model = train(
    job.input.people,
    pl.read_parquet(job.input.centroids)["centroid"].to_numpy(),
    load_encoder(job.input.encoder, threads=job.threads),
    pl.read_parquet(job.input.targets).filter(pl.col("split") != "test"),
    held_out=pl.read_parquet(job.input.held_out)["user_id"],
    seed=job.settings.seed,
)
for examples, scores in zip(job.input.examples, job.output.scores, strict=True):
    fold = read_fold(examples)
    tables = [score_table(fold.users("test").clear(), np.empty((0, fold.labels)))]
    for people in read_people(job.input.people, set(fold.users("test"))):
        probabilities = model.balanced_probabilities(people, fold.classes)
        tables.append(score_table(people["user_id"], probabilities))
    pl.concat(tables).sort("user_id").write_parquet(scores)
