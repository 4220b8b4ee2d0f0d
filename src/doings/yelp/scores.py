"""The tables of results. Scores are in per cent."""

import numpy as np
import polars as pl

from doings.settings.yelp import REVIEW_MODELS
from doings.yelp.schemas import PREDICTIONS

RUN = ("classes", "split", "model")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_RESAMPLES = 1000


def as_predictions(
    reviews: pl.DataFrame, labels: np.ndarray, *, split: str, model: str
) -> pl.DataFrame:
    """`PREDICTIONS` from a model's labels for the test part of an experiment's reviews."""
    activities = reviews["activity"].unique().sort()
    return (
        reviews.filter(part="test")
        .select(
            classes=len(activities),
            split=pl.lit(split),
            model=pl.lit(model),
            review="review",
            predicted=activities.gather(labels),
        )
        .cast(PREDICTIONS)
    )


def in_order(table: pl.DataFrame, *then: str) -> pl.DataFrame:
    """All classes before the nine, and unseen businesses before the flattering random split."""
    return table.sort(
        -pl.col("classes"), "split", pl.col("model").cast(pl.Enum(REVIEW_MODELS)), *then
    )


def accuracy_table(judged: pl.DataFrame, *, seed: int) -> pl.DataFrame:
    """From predictions joined with their reviews. The interval resamples businesses."""
    rows = []
    for run, part in judged.group_by(RUN):
        part = part.with_columns(right=pl.col("predicted") == pl.col("activity"))
        low, high = _interval(part, seed)
        recalls = part.group_by("activity").agg(pl.mean("right")).sort("activity")["right"]
        rows.append(
            {
                **dict(zip(RUN, run, strict=True)),
                "accuracy": 100 * part["right"].to_numpy().mean(),
                "balanced_accuracy": 100 * recalls.to_numpy().mean(),
                "reviews": len(part),
                "ci_low": low,
                "ci_high": high,
                "businesses": part["business_id"].n_unique(),
            }
        )
    return in_order(pl.DataFrame(rows))


def confusion_table(judged: pl.DataFrame) -> pl.DataFrame:
    """How many `reviews` of each `activity` were `predicted` as each, zeros included."""
    actual = judged.select(*RUN, "activity").unique()
    cells = actual.join(actual.rename({"activity": "predicted"}), on=RUN)
    counts = judged.group_by(cells.columns).agg(reviews=pl.len())
    table = cells.join(counts, on=cells.columns, how="left").with_columns(
        pl.col("reviews").fill_null(0)
    )
    return in_order(table, "activity", "predicted")


def per_class_table(confusion: pl.DataFrame) -> pl.DataFrame:
    """Precision, which is null for a class that was never predicted, recall and F1."""
    count = pl.col("reviews")
    actual, predicted = count.sum().over(*RUN, "activity"), count.sum().over(*RUN, "predicted")
    return (
        confusion.with_columns(
            recall=100.0 * count / actual,
            precision=(100.0 * count / predicted).fill_nan(None),
            f1=200.0 * count / (actual + predicted),
            reviews=actual,
        )
        .filter(pl.col("activity") == pl.col("predicted"))
        .select(*RUN, "activity", "recall", "precision", "f1", "reviews")
    )


def weekday_table(reviews: pl.DataFrame) -> pl.DataFrame:
    """The drawn reviews of each activity: all of them, and by weekday."""
    days = {name: (pl.col("weekday") == day).sum() for day, name in enumerate(WEEKDAYS)}
    return reviews.group_by("activity").agg(reviews=pl.len(), **days).sort("activity")


def _interval(part: pl.DataFrame, seed: int) -> np.ndarray:
    businesses = part.group_by("business_id").agg(pl.sum("right"), pl.len()).sort("business_id")
    right, sizes = businesses["right"].to_numpy(), businesses["len"].to_numpy()
    random = np.random.default_rng(seed)
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(_RESAMPLES))
    return np.percentile([100 * right[d].sum() / sizes[d].sum() for d in draws], [2.5, 97.5])
