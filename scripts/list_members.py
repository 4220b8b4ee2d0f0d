import job

import polars as pl

from doings.measure.groups.members import list_members

members = list_members(pl.read_parquet(job.input.users), job.settings.group_by)
members.write_parquet(job.output.members)
