import job

from collections.abc import Iterator

import polars as pl

from doings.errors import InputError
from doings.io.parquet import read_parts
from doings.predict.evaluation.results import evaluate, summarise_acr
from doings.predict.protocol.classes import Fold
from doings.predict.protocol.plan import Plan


def predictions(task: str, model: str, fold: int) -> Iterator[pl.DataFrame]:
    return read_parts(job.input[f"scores/{task}/{model}"][fold], rows=512)


plan = Plan.load(job.input.plan)
if obstacle := plan.obstacle(job.settings.models):
    raise InputError(obstacle)

tasks = {task: list(map(Fold.load, job.input[f"examples/{task}"])) for task in plan.tasks}
acr, accuracy, comparisons = evaluate(
    tasks, plan.models(job.settings.models), predictions, job.scan("habits")
)
dataset = pl.lit(job.settings.dataset).alias("dataset")
job.write(
    acr=acr.with_columns(pl.lit(job.settings.history).alias("history"), dataset),
    accuracy=accuracy.with_columns(dataset),
    comparisons=comparisons.with_columns(dataset),
)
job.conclude(summarise_acr(acr))
if job.settings.dataset == "demo":
    job.conclude("These scores are of the generated demo. Set `posts` to study your own data.")
