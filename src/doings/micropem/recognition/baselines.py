"""What can be said about activity without looking at the air."""

import numpy as np
import polars as pl
from scipy.ndimage import gaussian_filter1d

_DAY_MINUTES = 1440
# With nothing else to go by, the clock does better with a wider kernel than `windows` has.
_CLOCK_BANDWIDTH = 40
# No hour rules an activity out, however few people did it then.
_UNIFORM_SHARE = 0.05


def time_of_day_density(train: pl.DataFrame, *, bandwidth: float) -> np.ndarray:
    """P(`minute_of_day` | `label`) by a Gaussian kernel: (1440, n_classes), 0 for unseen ones."""
    counts = np.zeros((_DAY_MINUTES, train["label"].to_numpy().max() + 1))
    np.add.at(counts, (train["minute_of_day"].to_numpy(), train["label"].to_numpy()), 1)
    totals = counts.sum(axis=0)
    smoothed = gaussian_filter1d(counts, bandwidth, axis=0, mode="wrap") / totals.clip(min=1)
    return ((1 - _UNIFORM_SHARE) * smoothed + _UNIFORM_SHARE / _DAY_MINUTES) * (totals > 0)


def classify_by_clock(train: pl.DataFrame, test: pl.DataFrame) -> np.ndarray:
    """The label most typical of the time of day, with all labels weighted alike."""
    density = time_of_day_density(train, bandwidth=_CLOCK_BANDWIDTH)
    return density.argmax(axis=1)[test["minute_of_day"]]


def classify_by_majority(train: pl.DataFrame, test: pl.DataFrame) -> np.ndarray:
    return np.full(len(test), np.bincount(train["label"]).argmax())
