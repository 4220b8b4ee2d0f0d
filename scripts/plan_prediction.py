import job

from dataclasses import replace

import polars as pl

from doings.io.tsv import write_tsv
from doings.predict.protocol.classes import label_targets
from doings.predict.protocol.feasibility import account_for_tasks, plan_tasks
from doings.predict.protocol.plan import Plan
from doings.predict.protocol.reading import read_clusters

clusters, k = read_clusters(job.input.assignments, job.input.centroids)
targets = pl.read_parquet(job.input.targets)
tasks = label_targets(
    targets,
    clusters,
    pl.read_parquet(job.input.splits),
    k=k,
    folds=job.settings.folds,
    min_count=job.settings.min_count,
)
outlook = replace(Plan.read(job.input.outlook), has_attributes=job.settings.has_attributes)
plan = plan_tasks(outlook, tasks, k=k)
plan.write(job.output.plan)
write_tsv(account_for_tasks({task: tasks[task] for task in plan.tasks}), job.output.funnel)
