from datetime import UTC, datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doings.errors import InputError
from doings.io.dates import DateOrder
from doings.io.numbers import parse_numbers


def times(*values, date_order=None, **options):
    column = pl.Series("when", values, pl.String)
    return DateOrder("t.csv", date_order).parse(column, **options).to_list()


def numbers(*values):
    return parse_numbers(pl.Series("n", values), source="t.csv").to_list()


SPELLINGS = [
    "2024-03-25T14:05:00Z",
    "2024-03-25 14:05",
    "2024-03-25T16:05:00.000+02:00",
    "2024-03-25 14:05:00 UTC",
    "2024-03-25 09:05:00-05",
    "2024/3/25 14:05:00",
    "20240325T140500Z",
    "Mon Mar 25 14:05:00 +0000 2024",
    "Mon, 25 Mar 2024 10:05:00 EDT",
    "March 25th, 2024 at 2:05 p.m.",
    "25-Mar-24 14:05",
    "25.03.2024 14.05",
    "3/25/2024 2:05:00 PM",
    "1711375500",
    "1711375500.0",
    "1711375500000",
    "1711375500000000000",
    "45376.58680556",
]
MOMENT = datetime(2024, 3, 25, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(spelling):
    assert times(spelling, "NA", None) == [MOMENT, None, None]


def test_spellings_may_be_mixed():
    mixed = [spelling for spelling in SPELLINGS if not spelling.startswith("3/")]
    assert set(times(*mixed)) == {MOMENT}


@given(
    st.lists(st.datetimes(datetime(1981, 1, 1), datetime(2060, 1, 1)), min_size=1, max_size=5),
    st.sampled_from(
        [
            ("%d/%m/%Y %H:%M:%S", "dmy"),
            ("%m/%d/%y %I:%M:%S %p", "mdy"),
            ("%d-%m-%y %H:%M:%S", "dmy"),
            ("%a %b %d %H:%M:%S +0000 %Y", None),
            ("%A %d %B %Y, %H:%M:%S", None),
            ("%Y-%m-%d %H:%M:%S", "dmy"),
        ]
    ),
)
def test_times_round_trip(moments, way):
    spelling, order = way
    read = times(*(moment.strftime(spelling) for moment in moments), date_order=order)
    assert read == [moment.replace(microsecond=0, tzinfo=UTC) for moment in moments]


def test_local_times_keep_the_clock():
    assert times("2024-03-25T16:05:00+02:00", local=True) == [datetime(2024, 3, 25, 16, 5)]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["01/02/2024"], "day or the month first"),
        (["13/02/2024", "02/13/2024"], "and with the month first"),
        (["2024-02-30"], "not a date"),
        (["1.71E+09"], "not a date"),
    ],
)
def test_unclear_dates_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        times(*values)


def test_numbers():
    assert numbers("1,234.5", "−2", "1e3", "n/a") == [1234.5, -2, 1000, None]
    assert numbers("1.234,5", "0,25", "1 000") == [1234.5, 0.25, 1000]
    with pytest.raises(InputError, match="thousands or decimals"):
        numbers("1,234")
    with pytest.raises(InputError, match="not a number"):
        numbers("1.5", "many")
