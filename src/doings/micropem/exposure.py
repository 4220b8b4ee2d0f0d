"""Mean exposure by day and by activity. A reading counts for the time that it stands for."""

import polars as pl

# The share of a day that air-quality rules commonly ask of a 24-hour mean, in per cent.
COMPLETE = 75

_HOURS = pl.sum("seconds") / 3600
_DOSE = (pl.col("pm25") * pl.col("seconds")).sum()
_MEAN = _DOSE / pl.sum("seconds")


def daily_exposure(readings: pl.DataFrame) -> pl.DataFrame:
    """One row for each participant and calendar day with a usable reading."""
    completeness = (100 * _HOURS / 24).clip(upper_bound=100)
    worn = pl.col("seconds").filter("worn").sum() / 3600
    return (
        readings.drop_nulls("pm25")
        .group_by("participant", date=pl.col("time").dt.date())
        .agg(
            mean_pm25=_MEAN,
            median_pm25=pl.median("pm25"),
            max_pm25=pl.max("pm25"),
            readings=pl.len(),
            hours=_HOURS,
            completeness=completeness,
            complete=completeness >= COMPLETE,
            worn_hours=pl.when(pl.col("worn").is_not_null().any()).then(worn),
        )
        .sort("participant", "date")
    )


def exposure_by_activity(labelled: pl.DataFrame) -> pl.DataFrame:
    """Each activity's level, and its per cent of all labelled time and of all exposure."""
    pm = pl.col("pm25")
    return (
        labelled.drop_nulls("activity")
        .group_by("activity")
        .agg(
            participants=pl.n_unique("participant"),
            episodes=pl.n_unique("episode"),
            readings=pl.len(),
            hours=_HOURS,
            mean_pm25=_MEAN,
            median_pm25=pm.median(),
            p25_pm25=pm.quantile(0.25, "linear"),
            p75_pm25=pm.quantile(0.75, "linear"),
            share_of_exposure=_DOSE,
        )
        .sort("activity")
        .with_columns(
            share_of_time=100 * pl.col("hours") / pl.sum("hours"),
            share_of_exposure=100 * pl.col("share_of_exposure") / pl.sum("share_of_exposure"),
        )
    )
