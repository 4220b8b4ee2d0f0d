"""What can be said about activity without looking at the air."""

import numpy as np
import polars as pl
from scipy.ndimage import gaussian_filter1d

_DAY_MINUTES = 1440
# With nothing else to go by, the clock does better with more blur than `windows` gives it.
_CLOCK_BLUR_MINUTES = 40
# No hour rules an activity out, however few people did it then.
_ANY_HOUR = 0.05


def minute_of_day(times: pl.Series) -> np.ndarray:
    return (60 * times.dt.hour().cast(pl.Int32) + times.dt.minute()).to_numpy()


def daily_rhythm(
    minutes: np.ndarray, classes: np.ndarray, class_count: int, *, blur_minutes: float
) -> np.ndarray:
    """How each class's time is spread over the day: minutes by classes, 0 for an unseen class."""
    cells = np.bincount(minutes * class_count + classes, minlength=_DAY_MINUTES * class_count)
    counts = cells.reshape(_DAY_MINUTES, class_count).astype(float)
    totals = counts.sum(axis=0)
    blurred = gaussian_filter1d(counts, blur_minutes, axis=0, mode="wrap") / totals.clip(min=1)
    return ((1 - _ANY_HOUR) * blurred + _ANY_HOUR / _DAY_MINUTES) * (totals > 0)


class Clock:
    """Answers the activity most typical of the time of day, with all activities weighted alike."""

    def __init__(self, times: pl.Series, classes: np.ndarray) -> None:
        self._minutes, self._classes = minute_of_day(times), classes

    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        rhythm = daily_rhythm(
            self._minutes[train],
            self._classes[train],
            self._classes.max() + 1,
            blur_minutes=_CLOCK_BLUR_MINUTES,
        )
        return rhythm.argmax(axis=1)[self._minutes[test]]


class Majority:
    """Always answers the commonest activity of the training rows."""

    def __init__(self, classes: np.ndarray) -> None:
        self._classes = classes

    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return np.full(len(test), np.bincount(self._classes[train]).argmax())
