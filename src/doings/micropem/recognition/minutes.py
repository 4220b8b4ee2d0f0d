"""Each minute of a recording, described by sliding windows over the air."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from doings.micropem.recognition.baselines import minute_of_day
from doings.micropem.recognition.paper import signed_log

_PM_WINDOWS = (3, 15, 35, 65, 125, 245)
_CLIMATE_WINDOWS = (3, 15, 65)
_EMISSION_WINDOWS = (15, 35, 65, 125)
_EMISSION_HALF_LIVES = (5, 12, 27, 56)
# With no source nearby, about this share of an excess is left after this many minutes.
_LEFT, _AFTER_MINUTES = 0.9, 5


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

    def sources(self, rows: np.ndarray) -> np.ndarray:
        """The signs of a source of smoke nearby, and the climate."""
        return self.features[rows, len(_levels()) :]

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
    columns = [*_levels(), *_emissions()]
    for name in climate:
        columns += [pl.col(name), *_climate_windows(pl.col(f"{name}_excess"))]
    features = unbroken.select(
        each.cast(pl.Float32).alias(str(n)) for n, each in enumerate(columns)
    )
    return features[present["slot"]].to_numpy()


def _levels() -> list[pl.Expr]:
    excess = pl.col("pm25_excess")
    return [pl.col("pm25"), excess, pl.col("rank")] + [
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


def _emissions() -> list[pl.Expr]:
    """Smoke lingers after its source has gone, so what counts is the rise beyond its decay."""
    pm = pl.col("pm25")
    excess = pm - pm.quantile(0.25)
    earlier = excess.forward_fill().shift(_AFTER_MINUTES).fill_null(excess)
    emitted = (excess - _LEFT * earlier).clip(lower_bound=0)
    amounts = [
        *(emitted.ewm_mean(half_life=minutes) for minutes in _EMISSION_HALF_LIVES),
        *(_around(emitted, width) for width in _EMISSION_WINDOWS),
    ]
    restless = [_around((pl.col("jump") > size).cast(pl.Float32), 65) for size in (0.15, 0.5)]
    return [(feature + 0.04).log() for feature in (*amounts, *restless)]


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
