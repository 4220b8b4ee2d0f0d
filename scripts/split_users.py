import job

import polars as pl

from doings.corpus.users import check_users
from doings.funnel import KEPT, account, read_funnels
from doings.io.tsv import write_tsv
from doings.predict.protocol.feasibility import user_problem
from doings.predict.protocol.history import has_profile
from doings.predict.protocol.plan import Plan
from doings.predict.protocol.splits import given_split, split_users
from doings.settings.stages import ProtocolSettings

users = pl.read_parquet(job.input.users)
check_users(users, group_by=(), attributes=(), folds=job.settings.folds)
participants = pl.read_parquet(list(job.input.participants)).sort("user_id")
given = given_split(users)
splits = split_users(
    participants["user_id"], given, folds=job.settings.folds, seed=job.settings.seed
)

placed = splits["user_id"].n_unique()
unplaced = {} if given is None else {"no_split": len(participants) - placed}
if unplaced.get("no_split"):
    job.log.warning("%d users have no `split` in `users`, and are left out.", unplaced["no_split"])
funnel = pl.concat(
    [read_funnels(job.input.funnels), account("split", "users", unplaced | {KEPT: placed})]
)

training = splits.filter(split="train")
Plan(
    problem=user_problem(funnel, splits, ProtocolSettings.of(job.settings)),
    has_profiles=len(users.filter(has_profile()).join(training, on="user_id", how="semi")) > 0,
).write(job.output.outlook)
targets = pl.read_parquet(list(job.input.targets))
targets.sort("user_id", maintain_order=True).write_parquet(job.output.targets)
participants.write_parquet(job.output.participants)
splits.write_parquet(job.output.splits)
write_tsv(funnel, job.output.funnel)
