import job

from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.parquet import write_parts
from doings.predict.protocol.classes import label_targets
from doings.predict.protocol.feasibility import task_problem
from doings.predict.protocol.habits import count_habits
from doings.predict.protocol.reading import read_clusters
from doings.predict.protocol.splits import given_split, held_out

clusters, k = read_clusters(job.input.assignments, job.input.centroids)
splits = pl.read_parquet(job.input.splits)
tasks = label_targets(
    pl.read_parquet(job.input.targets),
    clusters,
    splits,
    k=k,
    folds=job.settings.folds,
    min_count=job.settings.min_count,
)
if problem := task_problem("all", tasks["all"], k=k):
    raise InputError(problem)

given = given_split(pl.read_parquet(job.input.users))
for folder in (Path(path).parent for path in job.output.examples):
    task, number = folder.parent.name, int(folder.name)
    tasks[task][number].examples.write_parquet(folder / "examples.parquet")
    tasks[task][number].classes.write_parquet(folder / "classes.parquet")
    held_out(splits.filter(fold=number), given).write_parquet(folder / "held_out.parquet")

habits = (count_habits(pl.scan_parquet(shard), clusters) for shard in job.input.activities)
write_parts(habits, job.output.habits)
