"""Dates and times in their many spellings, without guessing at day and month."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl
import polars.selectors as cs

from doings.errors import InputError
from doings.io.numbers import refuse_unread
from doings.io.spellings import read_times

ORDERS = ("dmy", "mdy")


@dataclass
class DateOrder:
    """The judge of whether one file's dates have the day or the month first."""

    source: object
    """Names the file in messages."""
    setting: str | None
    only: dict[str, str] = field(default_factory=dict)
    """For each order, a date that only it can read."""
    either: str | None = None
    """A date that the two orders read differently."""

    @property
    def matters(self) -> bool:
        return bool(self.only or self.either)

    def read(self, values: pl.Series, *, local: bool = False) -> pl.DataFrame:
        """`read_times`, noting what the values show."""
        times = read_times(values, local=local)
        for order, other in (ORDERS, ORDERS[::-1]):
            if (shown := times[order].is_not_null() & times[other].is_null()).any():
                self.only.setdefault(order, values.filter(shown)[0])
        if self.either is None and (differ := times["dmy"] != times["mdy"]).any():
            self.either = values.filter(differ)[0]
        return times

    def parse(self, values: pl.Series, *, local: bool = False, strict: bool = True) -> pl.Series:
        """A whole column's times. An unreadable one is an error, or null if not `strict`."""
        times = self.read(values, local=local)[self.settle()].alias(values.name)
        if strict:
            refuse_unread(values, times, source=self.source, kind="a date")
        return times

    def settle(self, *clues: Callable[[str], int]) -> str:
        """The order that the first decisive clue supports, else the dates', else the setting's."""
        if not self.matters:
            return ORDERS[0]
        for support in clues:
            if (lead := support("dmy") - support("mdy")) != 0:
                return "dmy" if lead > 0 else "mdy"
        if len(self.only) == 1:
            return next(iter(self.only))
        if self.setting:
            return self.setting
        if self.only:
            raise InputError(
                f"{self.source} has dates with the day first ({self.only['dmy']}) and with the "
                f"month first ({self.only['mdy']}). Correct them, or set `date_order` to dmy or "
                "mdy to read only those."
            )
        raise InputError(
            f"Nothing in {self.source} shows whether {self.either} has the day or the month first. "
            "Set `date_order` to dmy or mdy."
        )


def for_spreadsheets(table: pl.DataFrame) -> pl.DataFrame:
    """The table with its times in the spelling that spreadsheets know."""
    return table.with_columns(cs.datetime().dt.to_string("%Y-%m-%d %H:%M:%S"))
