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
    """sign(x) log(1 + |x|), since readings can be zero or negative."""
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


def classify_by_tree(
    train: pl.DataFrame, test: pl.DataFrame, *, columns: list[str], seed: int
) -> np.ndarray:
    """The labels of an unpruned CART tree on `columns`."""
    if len(train) > MAX_TRAINING_ROWS:
        random = np.random.default_rng(seed)
        train = train[random.choice(len(train), MAX_TRAINING_ROWS, replace=False)]
    # An episode's rows are often all alike, and one weighted row grows the same tree.
    distinct = train.group_by(*columns, "label", maintain_order=True).len()
    tree = DecisionTreeClassifier(random_state=seed)
    tree.fit(distinct[columns].to_numpy(), distinct["label"], distinct["len"])
    return tree.predict(test[columns].to_numpy())
