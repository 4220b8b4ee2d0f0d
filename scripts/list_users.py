import job

from pathlib import Path

import polars as pl

from doings.corpus.users import join_users, read_users
from doings.settings.stages import ReadSettings

files = list(map(Path, job.input.table))
table = read_users(files, ReadSettings.of(job.settings)) if files else None
job.write(users=join_users(pl.read_parquet(job.input.authors), table))
