import job

from functools import partial

import polars as pl

from doings.predict.baselines.calendar import calendar, describe_timing
from doings.predict.baselines.simple import guess, repeat
from doings.predict.protocol.classes import Fold
from doings.predict.schemas import score_table

if job.wildcards.model == "calendar":
    timing = pl.concat(describe_timing(pl.scan_parquet(shard)) for shard in job.input.history)
    predict = partial(calendar, participants=job.read("participants"), timing=timing)
elif job.wildcards.model == "repeat":
    predict = partial(repeat, habits=job.scan("habits"))
else:
    predict = partial(guess)

for examples, scores in zip(job.input.examples, job.output.scores, strict=True):
    fold = Fold.load(examples)
    score_table(fold.users("test"), predict(fold)).write_parquet(scores)
