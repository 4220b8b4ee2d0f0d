"""Our model: an ensemble on sliding windows, which needs no episode boundaries."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from doings.micropem.recognition.baselines import daily_rhythm, minute_of_day
from doings.micropem.recognition.paper import signed_log

_PM_WINDOWS = (3, 15, 35, 65, 125, 245)
_CLIMATE_WINDOWS = (3, 15, 65)
_BLUR_MINUTES = 25
_MAX_MINUTES_A_CLASS = 20_000
_PREDICTED_AT_ONCE = 100_000


@dataclass(frozen=True)
class Minutes:
    """One row of features for each minute in which a participant has a reading."""

    features: np.ndarray
    of_day: np.ndarray
    of_reading: np.ndarray
    """For each reading, the row of its minute."""
    participant: np.ndarray
    usual: np.ndarray
    """Each participant's mean features, over all their minutes."""

    def plain(self, rows: np.ndarray) -> np.ndarray:
        return self.features[rows]

    def personal(self, rows: np.ndarray) -> np.ndarray:
        """How the minutes differ from what is usual for their participant."""
        return self.features[rows] - self.usual[self.participant[rows]]


def window_features(readings: pl.DataFrame) -> Minutes:
    """`readings` must be sorted by participant and time. Their labels are never looked at."""
    climate = [name for name in ("temperature", "humidity") if readings[name].count()]
    minute = pl.col("time").dt.truncate("1m")
    rows = readings.select(
        "participant", minute, signed_log(pl.col("pm25")), *climate,
        row=pl.struct("participant", minute).rle_id(),
    )  # fmt: skip
    minutes = rows.group_by("row", maintain_order=True).agg(
        pl.first("participant", "time"), pl.mean("pm25", *climate)
    )
    people = [_describe(own, climate) for own in minutes.partition_by("participant")]
    return Minutes(
        features=np.concatenate(people),
        of_day=minute_of_day(minutes["time"]),
        of_reading=rows["row"].to_numpy(),
        participant=minutes["participant"].rle_id().to_numpy(),
        usual=np.array([np.ma.masked_invalid(own).mean(0).filled(0) for own in people], np.float32),
    )


def _describe(minutes: pl.DataFrame, climate: list[str]) -> np.ndarray:
    """One participant's features. Most are relative to their own median, as homes differ."""
    pm = pl.col("pm25")
    # Windows slide over an unbroken row of minutes, in which long pauses are shortened.
    steps = pl.col("time").diff().dt.total_minutes().fill_null(0).clip(0, max(_PM_WINDOWS))
    present = minutes.select(
        "pm25",
        *climate,
        *((pl.col(name) - pl.median(name)).alias(f"{name}_excess") for name in ("pm25", *climate)),
        slot=steps.cum_sum(),
        rank=pm.rank() / pl.len(),
        jump=pm.diff().abs().fill_null(0),
    )
    slots = pl.DataFrame({"slot": np.arange(present["slot"][-1] + 1)})
    unbroken = slots.join(present, on="slot", how="left", maintain_order="left")
    columns = [pm, pl.col("pm25_excess"), pl.col("rank"), *_pm_windows()]
    for name in climate:
        columns += [pl.col(name), *_climate_windows(pl.col(f"{name}_excess"))]
    features = unbroken.select(
        each.cast(pl.Float32).alias(str(n)) for n, each in enumerate(columns)
    )
    return features[present["slot"]].to_numpy()


def _pm_windows() -> list[pl.Expr]:
    excess = pl.col("pm25_excess")
    return [
        feature
        for width in _PM_WINDOWS
        for feature in (
            _around(excess, width),
            _before(excess, width),
            _after(excess, width),
            excess.rolling_max(width, min_samples=1, center=True),
            excess.rolling_min(width, min_samples=1, center=True),
            _around(pl.col("rank"), width),
            (_around(pl.col("jump"), width) + 0.02).log(),
        )
    ]


def _climate_windows(excess: pl.Expr) -> list[pl.Expr]:
    return [
        feature
        for width in _CLIMATE_WINDOWS
        for feature in (
            _around(excess, width),
            _after(excess, width) - _before(excess, width),
            excess.rolling_std(width, min_samples=1, center=True, ddof=0),
        )
    ]


def _around(values: pl.Expr, width: int) -> pl.Expr:
    return values.rolling_mean(width, min_samples=1, center=True)


def _before(values: pl.Expr, width: int) -> pl.Expr:
    return values.rolling_mean(width, min_samples=1)


def _after(values: pl.Expr, width: int) -> pl.Expr:
    return _before(values.reverse(), width).reverse()


class Windows:
    """Extra trees and two logistic regressions judge the air, and the clock weighs their mean.

    Clock and air are learnt apart. Trees that see both learn the timetables of the few people
    whom they were trained on.
    """

    def __init__(
        self, minutes: Minutes, labelled: np.ndarray, classes: np.ndarray, seed: int
    ) -> None:
        """`labelled` holds the positions, among all readings, of those that have `classes`."""
        self._minutes, self._classes, self._seed = minutes, classes, seed
        self._rows = minutes.of_reading[labelled].astype(np.int64)
        self._class_count = classes.max() + 1

    def fit_predict(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        rows, of_test = np.unique(self._rows[test], return_inverse=True)
        return self.probabilities(train, rows).argmax(axis=1)[of_test]

    def probabilities(self, train: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Learn from the labelled readings `train`, and judge the minutes `rows`.

        All classes are weighted alike, as balanced accuracy weighs them.
        """
        of_day = self._minutes.of_day
        rhythm = daily_rhythm(
            of_day[self._rows[train]],
            self._classes[train],
            self._class_count,
            blur_minutes=_BLUR_MINUTES,
        )
        scores = rhythm[of_day[rows]]
        seen = np.unique(self._classes[train])
        if len(seen) > 1:
            scores[:, seen] *= self._judge_air(*self._examples(train), rows)
        return scores / scores.sum(axis=1, keepdims=True)

    def _examples(self, train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each labelled minute once, and of a common class only a sample."""
        random, rows, classes = np.random.default_rng(self._seed), [], []
        for label in np.unique(self._classes[train]):
            own = np.unique(self._rows[train[self._classes[train] == label]])
            rows.append(random.permutation(own)[:_MAX_MINUTES_A_CLASS])
            classes.append(np.full(len(rows[-1]), label))
        return np.concatenate(rows), np.concatenate(classes)

    def _judge_air(self, examples: np.ndarray, classes: np.ndarray, rows: np.ndarray) -> np.ndarray:
        # Neighbouring minutes are near copies, so all members are held back hard.
        trees = ExtraTreesClassifier(
            60,
            min_weight_fraction_leaf=0.025 / len(np.unique(classes)),
            class_weight="balanced",
            random_state=self._seed,
        )
        linear = LogisticRegression(C=0.001, class_weight="balanced", max_iter=500)
        minutes = self._minutes
        members = [(trees, minutes.personal), (linear, minutes.personal), (linear, minutes.plain)]
        # A sensor that no training participant has can teach nothing.
        usable = ~np.isnan(minutes.plain(examples)).all(axis=0)
        parts = np.array_split(rows, 1 + len(rows) // _PREDICTED_AT_ONCE)
        votes = []
        for classifier, view in members:
            model = make_pipeline(StandardScaler(), FunctionTransformer(_squash), classifier)
            model.fit(view(examples)[:, usable], classes)
            votes.append(np.concatenate([model.predict_proba(view(p)[:, usable]) for p in parts]))
        return np.mean(votes, axis=0)


def _squash(scaled: np.ndarray) -> np.ndarray:
    """Keep one plume from outweighing all else. What was not measured counts as average."""
    return np.tanh(np.nan_to_num(scaled))
