import job

from dataclasses import replace

import polars as pl

from doings.predict.protocol.classes import label_targets
from doings.predict.protocol.feasibility import account_for_tasks, plan_tasks
from doings.predict.protocol.plan import Plan
from doings.settings.stages import ProtocolSettings

targets, splits = pl.read_parquet(job.input.targets), pl.read_parquet(job.input.splits)
assignments, k = pl.scan_parquet(job.input.assignments), len(pl.read_parquet(job.input.centroids))
tasks = label_targets(targets, splits, assignments, k, ProtocolSettings.of(job.settings))
plan = plan_tasks(Plan.load(job.input.feasibility), tasks)
replace(plan, has_attributes=job.settings.has_attributes).save(job.output.plan)
job.write(funnel=account_for_tasks(plan, tasks))
