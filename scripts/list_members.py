import job

import polars as pl

from doings.measure.groups.members import list_members

job.write(members=list_members(pl.read_parquet(job.input.users), job.settings.group_by))
