"""Dates and times in their many spellings, without guessing at day and month."""

from dataclasses import dataclass, field

import polars as pl

from doings.errors import InputError
from doings.io.numbers import refuse_unread
from doings.io.spellings import read_spelling
from doings.schemas import TIME

ORDERS = ("dmy", "mdy")


def parse_times(
    values: pl.Series,
    *,
    date_order: str | None,
    source: object,
    local: bool = False,
    strict: bool = True,
) -> pl.Series:
    """A file's whole column as UTC times. Those without a zone are taken as UTC.

    `local` gives the clock's own reading instead, without a zone. A value that is neither a date
    nor missing is an error, or null if not `strict`. `source` names the file in messages.
    """
    readings = read_times(values, local=local)
    evidence = OrderEvidence()
    evidence.add(values, readings)
    times = readings[evidence.settle(date_order, source)].alias(values.name)
    if strict:
        refuse_unread(values, times, source=source, kind="a date")
    return times.dt.replace_time_zone(None) if local else times


def read_times(values: pl.Series, *, local: bool = False) -> pl.DataFrame:
    """Columns `dmy` and `mdy`: each value as read in that order, or null if it cannot be."""
    if values.dtype == pl.Date or values.dtype == pl.Datetime:
        zone = getattr(values.dtype, "time_zone", None)
        times = (values.dt.replace_time_zone(None) if local and zone else values).cast(TIME)
        return pl.DataFrame(dict.fromkeys(ORDERS, times))
    return read_spelling(values.cast(pl.String), local=local)


@dataclass
class OrderEvidence:
    """What the dates of one file have shown so far about the order of day and month."""

    only: dict[str, str] = field(default_factory=dict)
    either: str | None = None

    def add(self, values: pl.Series, readings: pl.DataFrame) -> None:
        dmy, mdy = readings["dmy"], readings["mdy"]
        for order, shown in [
            ("dmy", mdy.is_null() & dmy.is_not_null()),
            ("mdy", dmy.is_null() & mdy.is_not_null()),
        ]:
            if shown.any():
                self.only.setdefault(order, values.filter(shown)[0])
        if self.either is None and (dmy != mdy).any():
            self.either = values.filter(dmy != mdy)[0]

    def settle(self, date_order: str | None, source: object) -> str:
        """The order that the file shows, or else the setting's."""
        if len(self.only) == 1:
            return next(iter(self.only))
        if date_order:
            return date_order
        if self.only:
            raise InputError(
                f"{source} has dates with the day first ({self.only['dmy']}) and with the month "
                f"first ({self.only['mdy']}). Correct them, or set `date_order` to dmy or mdy to "
                "read only those."
            )
        if self.either:
            raise InputError(
                f"Nothing in {source} shows whether {self.either} has the day or the month first. "
                "Set `date_order` to dmy or mdy."
            )
        return ORDERS[0]
