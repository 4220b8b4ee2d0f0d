import job

from statistics import mean

import polars as pl

from doings.errors import InputError
from doings.io.tsv import write_tsv
from doings.predict.evaluation.accuracy import K_EVAL
from doings.predict.evaluation.results import accuracy_table, acr_table, comparison_table
from doings.predict.evaluation.scoring import pose, score_model
from doings.predict.protocol.plan import Plan
from doings.predict.protocol.reading import read_fold, read_scores

plan = Plan.read(job.input.plan)
if obstacle := plan.obstacle(job.settings.models):
    raise InputError(obstacle)

habits = pl.scan_parquet(job.input.habits)
k = len(pl.read_parquet(job.input["classes/all"][0]))
tables: dict[str, list[pl.DataFrame]] = {"acr": [], "accuracy": [], "comparisons": []}
for task in plan.tasks:
    folds = [pose(read_fold(path), habits) for path in job.input[f"examples/{task}"]]
    classes = round(mean(fold.width for fold in folds))
    scores = {
        model: score_model(
            folds,
            (
                read_scores(path, fold.user_ids, fold.width)
                for path, fold in zip(job.input[f"scores/{task}/{model}"], folds, strict=True)
            ),
            k_eval=[k_eval for k_eval in K_EVAL[task] if k_eval < classes],
            learns=model not in ("repeat", "rand"),
        )
        for model in plan.models(job.settings.models)
    }
    made = {
        "acr": acr_table(scores).with_columns(
            k=k, classes=classes, history=pl.lit(job.settings.history)
        ),
        "accuracy": accuracy_table(scores),
        "comparisons": comparison_table(scores),
    }
    for name, table in made.items():
        tables[name].append(
            table.select(pl.lit(task).alias("task"), pl.all(), dataset=pl.lit(job.settings.dataset))
        )

for name, parts in tables.items():
    write_tsv(pl.concat(parts, how="vertical_relaxed"), job.output[name])
