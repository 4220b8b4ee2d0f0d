"""The dates of an export, which never declares the order of day and month."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from doings.io.dates import DateOrder
from doings.io.spellings import read_times

# Swapping day and month puts neighbouring days at least four weeks apart.
_ONE_RUN = np.timedelta64(21, "D")
_SHORT_YEAR_FIRST = r"^\s*(\d\d\D\d\d?\D\d\d?)\s*$"


def read_days(
    dates: pl.Series, judge: DateOrder, header_dates: Sequence[str]
) -> tuple[pl.Series, str | None]:
    """Each row's midnight, null if its date is corrupt, and the order if it made a difference."""
    rows, written = dates.rle().struct.unnest()
    run_of_row = np.repeat(np.arange(len(rows)), rows.to_numpy())
    days = judge.read(written, local=True).select(pl.all().dt.truncate("1d"))
    if (short := written.str.extract(_SHORT_YEAR_FIRST)).count():
        year_first = read_times("20" + short, local=True)["dmy"]
        unreadable = not any(map(pl.Series.count, days))
        if unreadable or _midnights(year_first) > max(map(_midnights, days)):
            return year_first.gather(run_of_row), "ymd"
    # Counting, where one impossible date could do, keeps a corrupt row from turning a whole file.
    order = judge.settle(
        lambda order: _midnights(days[order]),
        lambda order: _rows_in_one_run(days[order], rows),
        lambda order: read_times(pl.Series(header_dates))[order].count(),
        lambda order: days[order].count(),
    )
    return days[order].gather(run_of_row), order if judge.matters else None


def _midnights(days: pl.Series) -> int:
    """How often the next row lies on the next day."""
    return sum((later - day).days == 1 for day, later in pairwise(days.drop_nulls()))


def _rows_in_one_run(days: pl.Series, rows: pl.Series) -> int:
    by_day = pl.DataFrame({"day": days, "rows": rows}).drop_nulls().sort("day")
    starts = by_day["day"].to_numpy()
    before = np.concatenate([[0], by_day["rows"].cum_sum()])
    return int((before[np.searchsorted(starts, starts + _ONE_RUN)] - before[:-1]).max(initial=0))
