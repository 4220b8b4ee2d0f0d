"""Every model on unseen participants, and on the paper's split of rows."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy as np
import polars as pl

from doings.errors import InputError
from doings.micropem.recognition.baselines import Clock, Majority
from doings.micropem.recognition.minutes import window_features
from doings.micropem.recognition.paper import Tree, paper_features, possible_features
from doings.micropem.recognition.windows import Windows
from doings.progress import progress

FOLDS = 5
TEST_SHARE = 0.2
# The paper gives confusion tables of the training rows too, for its two main models.
TRAINING_ROWS = "training_rows"


class Model(Protocol):
    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """The class numbers of the labelled readings `test`, learnt from those in `train`."""


class Experiment:
    def __init__(self, readings: pl.DataFrame, *, seed: int) -> None:
        """`readings` is LABELLED. Those without an activity still shape the windows."""
        self._readings, self._seed = readings, seed
        self._labelled = labelled = readings.drop_nulls("activity")
        self._activities = labelled["activity"].unique().sort()
        if len(self._activities) < 2:
            raise InputError(
                "Recognising activities needs readings of at least two, but there are only those "
                f"of {self._activities.to_list()}. Give the remaining time an activity such as "
                "`other`, or ask only for results/micropem/readings.parquet."
            )
        classes = (labelled["activity"].rank("dense").cast(pl.Int32) - 1).to_numpy()
        self._minutes = window_features(readings)
        positions = readings["activity"].is_not_null().arg_true().to_numpy()
        self._windows = Windows(self._minutes, positions, classes, seed)
        features = paper_features(labelled)
        self._models: dict[tuple[str, str], Model] = {
            ("windows", "ensemble"): self._windows,
            ("clock", "time_of_day"): Clock(labelled["time"], classes),
            ("none", "majority"): Majority(classes),
            **{
                (name, "tree"): Tree(features.select(columns), classes, seed)
                for name, columns in possible_features(features.columns).items()
            },
        }

    def outcomes(self, *, threads: int) -> pl.DataFrame:
        """Counts of `rows` by `features model split participant actual predicted`."""
        trials = [
            (name, split, is_train, is_test)
            for split, is_train, is_test in self._splits()
            for name in self._models
            if split != TRAINING_ROWS or name[0] in {"raw", "statistical"}
        ]
        with ThreadPoolExecutor(threads) as pool:
            done = pool.map(lambda trial: self._try(*trial), trials)
            return pl.concat(progress(done, label="Scoring", unit="models", total=len(trials)))

    def predicted_time_line(self) -> pl.DataFrame:
        """Stretches of one predicted activity, for the recordings in which nothing is labelled."""
        undiaried = pl.col("activity").is_null().all().over("participant", "file")
        wanted = (
            self._readings.with_columns(row=self._minutes.of_reading)
            .filter(undiaried)
            .group_by("row", maintain_order=True)
            .agg(pl.first("participant", "time"), pl.mean("pm25"), pl.max("seconds"))
        )
        chances = np.zeros((0, len(self._activities)))
        if wanted.height:
            everyone = np.arange(self._labelled.height)
            chances = self._windows.probabilities(everyone, wanted["row"].to_numpy())
        return _stretches(
            wanted.with_columns(
                activity=self._activities.gather(chances.argmax(axis=1)),
                probability=chances.max(axis=1),
            )
        )

    def _splits(self) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
        """Each split's name, and which labelled readings it trains and tests on."""
        random = np.random.default_rng(self._seed)
        people = self._labelled["participant"].rle_id().to_numpy()
        count = people[-1] + 1
        fold_of = (random.permutation(count) % FOLDS)[people]
        for fold in range(min(FOLDS, count) if count > 1 else 0):
            yield "participant", fold_of != fold, fold_of == fold
        is_test = random.permutation(len(people)) < max(1, round(TEST_SHARE * len(people)))
        yield "rows", ~is_test, is_test
        yield TRAINING_ROWS, ~is_test, ~is_test

    def _try(
        self, name: tuple[str, str], split: str, is_train: np.ndarray, is_test: np.ndarray
    ) -> pl.DataFrame:
        predicted = self._models[name].fit_predict(
            np.flatnonzero(is_train), np.flatnonzero(is_test)
        )
        return (
            self._labelled.select("participant", actual="activity")
            .filter(is_test)
            .with_columns(predicted=self._activities.gather(predicted))
            .group_by(pl.all(), maintain_order=True)
            .len("rows")
            .select(
                pl.lit(name[0]).alias("features"),
                pl.lit(name[1]).alias("model"),
                pl.lit(split).alias("split"),
                pl.all(),
            )
        )


def _stretches(minutes: pl.DataFrame) -> pl.DataFrame:
    """Join neighbouring minutes of one activity. A stretch never spans a gap in the readings."""
    start = pl.col("time").dt.truncate("1m")
    covered = pl.duration(minutes=(pl.col("seconds") / 60).round().clip(lower_bound=1).cast(int))
    following = start.shift(-1).over("participant")
    unbroken = (following - start <= 2 * covered).fill_null(False)
    changes = ~unbroken.shift(fill_value=False) | (pl.col("activity") != pl.col("activity").shift())
    return (
        minutes.with_columns(
            start=start,
            end=pl.when(unbroken).then(following).otherwise(start + covered),
            stretch=changes.cum_sum(),
        )
        .group_by("stretch", maintain_order=True)
        .agg(
            pl.first("participant", "start"),
            pl.last("end"),
            pl.first("activity"),
            pl.mean("probability"),
            mean_pm25=pl.mean("pm25"),
        )
        .drop("stretch")
    )
