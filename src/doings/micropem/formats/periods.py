"""Starts and ends as people type them: whole moments, or clock times beside a date."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.columns import LINE, Column
from doings.io.dates import ORDERS, OrderEvidence, read_times
from doings.io.numbers import is_missing
from doings.micropem.formats.clocks import read_clocks

_LONGEST_NIGHT_HOURS = 18


def period_columns(*, required: bool) -> dict[str, Column]:
    start = ("start", "start_time", "start_datetime", "begin", "from", "time_start", "start_date")
    end = ("end", "end_time", "end_datetime", "stop", "stop_time", "to", "time_end", "end_date")
    return {
        "start": Column(start, required=required),
        "end": Column((*end, "finish", "until"), required=required),
        "date": Column(("date", "start_date", "day"), required=False),
        "end_date": Column(("end_date", "stop_date"), required=False),
    }


def read_periods(
    table: pl.DataFrame,
    file: Path,
    *,
    date_order: str | None,
    fits: Callable[[pl.DataFrame], bool] = lambda periods: False,
) -> pl.DataFrame:
    """The table with `start` and `end` as times. An end without a date takes the start's.

    Where the dates do not show their order, the setting decides, or else `fits`, if it accepts
    the periods in just one order.
    """
    cells = _Cells(table, file)
    evidence = cells.evidence
    if evidence.either and not evidence.only and not date_order:
        fitting = [order for order in ORDERS if fits(cells.periods(order))]
        date_order = fitting[0] if len(fitting) == 1 else None
    return cells.periods(evidence.settle(date_order, file))


class _Cells:
    """The four columns, each cell read as a clock time or else as a moment in both orders."""

    def __init__(self, table: pl.DataFrame, file: Path) -> None:
        absent = [name for name in period_columns(required=False) if name not in table]
        self.table = table.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)
        self.file = file
        self.evidence = OrderEvidence()
        self.clocks = {name: self._clocks(name) for name in ("start", "end")}
        self.moments = {name: self._moments(name) for name in ("start", "end", "date", "end_date")}

    def periods(self, order: str) -> pl.DataFrame:
        for name, moments in self.moments.items():
            understood = moments[order].is_not_null() | is_missing(self.table[name])
            if name in self.clocks:
                self._refuse(~understood & self.clocks[name].is_null(), name, "is not a time")
            elif self.clocks["start"].is_not_null().any():
                self._refuse(~understood, name, "is not a date")
        parts = pl.DataFrame(
            {name: each[order].dt.replace_time_zone(None) for name, each in self.moments.items()}
        ).with_columns(
            self.table["participant"],
            start_clock=self.clocks["start"],
            end_clock=self.clocks["end"],
        )
        start = parts.select(pl.coalesce("start", _start_day() + pl.col("start_clock"))).to_series()
        self._refuse(
            start.is_null() & parts["start_clock"].is_not_null(),
            "start",
            "has no date. Write one before the time, or add a `date` column",
        )
        same_day = pl.col("start").dt.truncate("1d") + pl.col("end_clock")
        dated_end = pl.coalesce("end", pl.col("end_date").dt.truncate("1d") + pl.col("end_clock"))
        ends = parts.with_columns(start=start).select(pl.coalesce(dated_end, same_day))
        return self.table.with_columns(start=start, end=ends.to_series())

    def _clocks(self, name: str) -> pl.Series:
        values = self.table[name]
        if values.dtype == pl.String:
            # 03.07.15 is a date to some and a time to others; only seconds are lost this way.
            values = values.set(values.str.contains(r"^\d+\.\d+\.\d+$").fill_null(False), None)
        return read_clocks(values)

    def _moments(self, name: str) -> pl.DataFrame:
        values = self.table[name]
        if name in self.clocks:
            values = pl.select(pl.when(self.clocks[name].is_null()).then(values)).to_series()
        readings = read_times(values, local=True)
        self.evidence.add(values, readings)
        return readings

    def _refuse(self, wrong: pl.Series, name: str, complaint: str) -> None:
        if wrong.any():
            line, value = self.table.filter(wrong).select(LINE, name).row(0)
            raise InputError(f"Line {line} of {self.file}: `{name}` {value!r} {complaint}.")


def _start_day() -> pl.Expr:
    """A participant's date is often written only on its first row, and not again after midnight."""
    written = pl.col("date").dt.truncate("1d")
    block = pl.struct(written.is_not_null().cum_sum(), pl.col("participant").rle_id())
    clock = pl.col("start_clock").forward_fill()
    # A small step back is a slip or an afterthought.
    passes_midnight = clock.shift(1) - clock > pl.duration(hours=24 - _LONGEST_NIGHT_HOURS)
    midnights = passes_midnight.fill_null(False).cum_sum()
    return (written.first() + pl.duration(days=midnights)).over(block)


def overnight_end() -> pl.Expr:
    """`end`, but on the next day if it lies before `start` on the same date and can be a morning.

    Otherwise it stays backwards: 14:00 to 13:00 is a slip, not 23 hours.
    """
    start, end = pl.col("start"), pl.col("end")
    next_day = end + pl.duration(days=1)
    backwards = (end < start) & (end.dt.date() == start.dt.date())
    crosses = backwards & (next_day - start <= pl.duration(hours=_LONGEST_NIGHT_HOURS))
    return pl.when(crosses).then(next_day).otherwise(end).alias("end")
