"""The paper's two experiments, with all activities and with nine, each on both splits."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl

from doings.yelp.schemas import PREDICTIONS, RUN
from doings.yelp.word_vectors import tokenize

_LEFT_OUT = {
    "all": [],
    "nine": ["Entertainment", "Services", "Car-related activities", "Nightlife", "Listening"],
}


def experiment(reviews: pl.DataFrame, name: str, split: str) -> pl.DataFrame:
    """Its `REVIEWS`, with `classes`, `split`, `part`, `words`, and a `label` counted from 0.

    The nine-class experiment is empty if it would repeat the other or have a single class.
    """
    chosen = reviews.filter(~pl.col("activity").is_in(_LEFT_OUT[name]))
    if name != "all" and (len(chosen) == len(reviews) or chosen["activity"].n_unique() < 2):
        chosen = chosen.clear()
    return chosen.with_columns(
        classes=pl.n_unique("activity"),
        split=pl.lit(split),
        part=pl.col(split),
        words=tokenize(chosen["text"]),
        label=pl.col("activity").to_physical().rank("dense").cast(pl.Int32) - 1,
    )


def experiments(reviews: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Every `experiment` that these reviews allow."""
    for name, split in product(_LEFT_OUT, ("business", "random")):
        if len(chosen := experiment(reviews, name, split)):
            yield chosen


def as_predictions(reviews: pl.DataFrame, labels: np.ndarray, *, model: str) -> pl.DataFrame:
    """`PREDICTIONS` from a model's labels for the `test` part of an experiment."""
    predicted = reviews["activity"].unique().sort().gather(labels)
    test = reviews.filter(part="test").with_columns(model=pl.lit(model))
    return test.select(*RUN, "review", predicted=predicted).cast(PREDICTIONS)
