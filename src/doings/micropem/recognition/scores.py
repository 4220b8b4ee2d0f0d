"""The tables of results, from the outcomes of `run_models`."""

import polars as pl

from doings.classification.scores import accuracy_table, confusion_table
from doings.micropem.recognition.experiment import TRAINING_ROWS

_RESAMPLES = 2000
_WITHOUT_BOUNDARIES = ("windows", "clock", "none", "raw")


def score(outcomes: pl.DataFrame, *, dataset: str, seed: int) -> pl.DataFrame:
    """Scores in per cent, pooled over folds, with intervals from resampling participants."""
    return pl.concat(
        accuracy_table(test_set, resamples=_RESAMPLES, seed=seed, baseline="time_of_day")
        for test_set in outcomes.filter(pl.col("split") != TRAINING_ROWS).partition_by("split")
    ).select(
        pl.col("features", "model", "split", "accuracy", "balanced_accuracy"),
        ci_low="balanced_accuracy_ci_low",
        ci_high="balanced_accuracy_ci_high",
        accuracy_ci_low="accuracy_ci_low",
        accuracy_ci_high="accuracy_ci_high",
        gain_over_clock="gain",
        gain_ci_low="gain_ci_low",
        gain_ci_high="gain_ci_high",
        needs_boundaries=~pl.col("features").is_in(_WITHOUT_BOUNDARIES),
        rows="rows",
        participants="groups",
        dataset=pl.lit(dataset),
    )


def confusion(outcomes: pl.DataFrame) -> pl.DataFrame:
    """The cells of `confusion_table` that have any rows."""
    return confusion_table(outcomes).filter(pl.col("rows") > 0).rename({"groups": "participants"})
