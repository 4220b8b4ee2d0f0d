import job

import polars as pl

from doings.funnel import add_up
from doings.io.tsv import read_tsv
from doings.predict.protocol.feasibility import split_participants
from doings.settings.stages import ModelSettings

participants = pl.read_parquet(list(job.input.participants)).sort("user_id")
splits, plan, funnel = split_participants(
    participants,
    pl.read_parquet(job.input.users),
    add_up(map(read_tsv, job.input.funnels)),
    ModelSettings.of(job.settings),
)
plan.save(job.output.feasibility)
targets = pl.read_parquet(list(job.input.targets)).sort("user_id", maintain_order=True)
job.write(participants=participants, targets=targets, splits=splits, funnel=funnel)
