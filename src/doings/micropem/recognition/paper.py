"""The paper's features and its decision tree."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from sklearn.tree import DecisionTreeClassifier

# `statistical` is the paper's model as its methods describe it. The other six are those of its
# discussion, where temperature and humidity are an episode's medians too.
FEATURES = {
    "raw": ("pm25", "temperature", "humidity"),
    "statistical": ("pm25_median", "pm25_max", "temperature", "humidity"),
    "temperature+humidity": ("temperature_median", "humidity_median"),
    "median+temperature": ("pm25_median", "temperature_median"),
    "median+humidity": ("pm25_median", "humidity_median"),
    "max+temperature+humidity": ("pm25_max", "temperature_median", "humidity_median"),
    "median+temperature+humidity": ("pm25_median", "temperature_median", "humidity_median"),
    "max+median+temperature+humidity": (
        "pm25_max",
        "pm25_median",
        "temperature_median",
        "humidity_median",
    ),
}
# The paper trained on 114,305 rows. More than this costs time and changes little.
MAX_TRAINING_ROWS = 200_000

_SENSORS = ("pm25", "temperature", "humidity")


def signed_log(values: pl.Expr) -> pl.Expr:
    """A logarithm that passes through zero and keeps the order of negative values."""
    return values.sign() * values.abs().log1p()


def paper_features(labelled: pl.DataFrame) -> pl.DataFrame:
    """The logarithms of each reading and of its episode's statistics, for the sensors present."""
    sensors = [name for name in _SENSORS if labelled[name].count()]
    return labelled.select(
        *sensors,
        pl.col(sensors).median().over("episode").name.suffix("_median"),
        pl.col("pm25").max().over("episode").name.suffix("_max"),
    ).select(signed_log(pl.all()).cast(pl.Float32))


def possible_features(present: Sequence[str]) -> dict[str, list[str]]:
    """The two main models use the sensors that there are. A combination needs all of its own."""
    return {
        name: [column for column in columns if column in present]
        for name, columns in FEATURES.items()
        if name in {"raw", "statistical"} or set(columns) <= set(present)
    }


class Tree:
    """An unpruned CART tree on one row of features for each labelled reading."""

    def __init__(self, features: pl.DataFrame, classes: np.ndarray, seed: int) -> None:
        self._features, self._classes, self._seed = features, classes, seed

    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        if len(train) > MAX_TRAINING_ROWS:
            train = np.random.default_rng(self._seed).choice(
                train, MAX_TRAINING_ROWS, replace=False
            )
        # An episode's rows are often all alike, and one weighted row grows the same tree.
        rows = self._features[train].with_columns(label=self._classes[train])
        distinct = rows.group_by(pl.all(), maintain_order=True).len()
        tree = DecisionTreeClassifier(random_state=self._seed)
        tree.fit(distinct.drop("label", "len").to_numpy(), distinct["label"], distinct["len"])
        return tree.predict(self._features[test].to_numpy())
