import job

from pathlib import Path

import polars as pl

from doings.corpus.users import join_users, read_users
from doings.settings.stages import ReadSettings

users = pl.read_parquet(job.input.authors)
if job.input.table:
    table = read_users(list(map(Path, job.input.table)), ReadSettings.of(job.settings))
    users = join_users(users, table)
users.write_parquet(job.output.users)
