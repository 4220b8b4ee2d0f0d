"""Settling the order of day and month in an export, which never declares it."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from doings.errors import InputError
from doings.io.dates import ORDERS, read_times
from doings.micropem.formats.source import Hints

# Swapping day and month puts neighbouring days at least four weeks apart.
_ONE_RUN = np.timedelta64(21, "D")
_USUAL = r"^\d\d?/\d\d?/20\d\d$"
_SHORT_YEAR_FIRST = r"^\s*(\d\d\D\d\d?\D\d\d?)\s*$"


def read_days(
    dates: pl.Series, *, header_dates: Sequence[str], hints: Hints, source: object
) -> tuple[pl.Series, str | None]:
    """Each row's midnight, null if its date is corrupt, and the order if it made a difference."""
    runs = dates.rename("date").rle().struct.unnest()
    rows = runs["len"].to_numpy()
    days = _in_each_order(runs["value"])
    order = None
    if any(not days["dmy"].equals(days[other]) for other in days.columns):
        order = _shown_order(days, rows, header_dates)
        if not order and not days["dmy"].equals(days["mdy"]):
            order = hints.ask("date_order") or _refuse(runs["value"], days, source)
    return days[order or "dmy"].gather(np.repeat(np.arange(len(rows)), rows)), order


def _in_each_order(dates: pl.Series) -> pl.DataFrame:
    if dates.str.contains(_USUAL).all():  # The general reader costs as much as the rest of a file.
        return pl.DataFrame(
            {
                order: dates.str.to_datetime(spelling, time_unit="us", strict=False)
                for order, spelling in {"dmy": "%d/%m/%Y", "mdy": "%m/%d/%Y"}.items()
            }
        )
    year_first = "20" + dates.str.extract(_SHORT_YEAR_FIRST)
    both = read_times(pl.concat([dates, year_first]), local=True)
    days = both.head(len(dates)).with_columns(ymd=both["dmy"].tail(len(dates)))
    days = days.select(pl.all().dt.replace_time_zone(None).dt.truncate("1d"))
    return days.drop("ymd") if year_first.is_null().all() else days


def _shown_order(days: pl.DataFrame, rows: np.ndarray, header_dates: Sequence[str]) -> str | None:
    """The first kind of evidence that favours one order decides.

    Counting, where one impossible date could do, keeps a corrupt row from turning a whole file.
    """
    if "ymd" in days.columns:
        unreadable = all(days[order].is_null().all() for order in ORDERS)
        if unreadable or _midnights(days["ymd"]) > max(_midnights(days[o]) for o in ORDERS):
            return "ymd"

    evidence: list[Callable[[str], int]] = [
        lambda order: _midnights(days[order]),
        lambda order: _rows_in_one_run(days[order], rows),
        lambda order: _in_each_order(pl.Series(header_dates))[order].count(),
        lambda order: days[order].count(),
    ]
    for support in evidence:
        if support("dmy") != support("mdy"):
            return max(ORDERS, key=support)
    return None


def _midnights(days: pl.Series) -> int:
    """How often the next row lies on the next day."""
    return int((days.drop_nulls().diff().dt.total_days() == 1).sum())


def _rows_in_one_run(days: pl.Series, rows: np.ndarray) -> int:
    by_day = pl.DataFrame({"day": days, "rows": rows}).drop_nulls().sort("day")
    starts = by_day["day"].to_numpy()
    before = np.concatenate([[0], by_day["rows"].cum_sum()])
    return int((before[np.searchsorted(starts, starts + _ONE_RUN)] - before[:-1]).max(initial=0))


def _refuse(dates: pl.Series, days: pl.DataFrame, source: object) -> str:
    example = dates.filter(days["dmy"].ne_missing(days["mdy"]))[0]
    raise InputError(
        f"Nothing in {source} shows whether {example} has the day or the month first. "
        "Set `date_order` to dmy or mdy."
    )
