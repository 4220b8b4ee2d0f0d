"""The spellings of dates and times that are understood."""

from contextlib import suppress

import polars as pl
import pyarrow as pa

from doings.schemas import TIME

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
# Hours east of UTC: the names of RFC 5322, and others that have one meaning.
_ZONES = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "wet": 0, "west": 1, "bst": 1, "cet": 1}
_ZONES |= {"cest": 2, "eet": 2, "eest": 3, "jst": 9, "kst": 9, "aest": 10, "aedt": 11}

_CLOCK = (
    r"(?:t|\b)(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?|\s*(?P<bare_half>[ap])\.?m\b\.?)"
    rf"\s*(?:(?P<zone>{'|'.join(_ZONES)})\b)?"
    r"\s*(?:(?P<sign>[+-])(?P<east_hours>\d\d?):?(?P<east_minutes>\d\d)?\b)?"
)
_ZONED = (
    rf"(?i)(?:\d|\b)(?:{'|'.join(_ZONES)})\b|(?::\d\d|\d{{6}}|t\d{{4}}|m\.?)(?:[.,]\d+)?\s*[+-]\d"
    r"|^\s*(?:\d{9,10}|\d{13}|\d{16}|\d{19})(?:[.,]\d+)?\s*$|^\d\.\d+e"
)
_FILLER = r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of|the)\b|\(.*\)|\[.*\]"
_YEAR_FIRST = r"^(?P<year>\d{4}) (?P<month>\w+) (?P<day>\d\d?)$"
_YEAR_LAST = r"^(?P<first>\w+) (?P<second>\w+) (?P<year>\d{4}|\d\d)$"

# Spellings that machines write, which Polars parses far faster than the general patterns.
_COMMON = (
    "%Y-%m-%dT%H:%M:%S%.fZ",
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%d",
    "%Y-%m-%dT%H:%M:%S%.f%#z",
    "%Y-%m-%d %H:%M:%S%.f%#z",
    "%a %b %d %H:%M:%S %z %Y",
)
_SLASHED = r"^\d\d?/\d\d?/20\d\d$"
_EARLIEST_YEAR = 1900
_SPREADSHEET_EPOCH_DAYS = 25_569
_SPREADSHEET_DAYS = (29_221, 73_051)  # 1980 to 2100


def read_times(values: pl.Series, *, local: bool = False) -> pl.DataFrame:
    """Each value with the day first (`dmy`) and with the month first (`mdy`), or null.

    Times are in UTC, as those without a zone are taken to be. `local` gives the clock's own time
    instead, without a zone.
    """
    if values.dtype == pl.Date or values.dtype == pl.Datetime:
        values = values.cast(TIME) if values.dtype == pl.Date else values
        times = pl.DataFrame({"dmy": values, "mdy": values})
    else:
        times = _read_text(values.cast(pl.String), local=local)
    if local:
        return times.select(pl.all().dt.replace_time_zone(None).cast(pl.Datetime("us")))
    return times.cast(TIME)


def has_zone(values: pl.Series) -> pl.Series:
    """Whether each time names its zone or offset, or is an epoch time."""
    if values.dtype != pl.String:
        zoned = getattr(values.dtype, "time_zone", None) is not None
        return pl.repeat(zoned, len(values), eager=True)
    return values.str.contains(_ZONED)


def _read_text(text: pl.Series, *, local: bool) -> pl.DataFrame:
    if all(part.str.contains(_SLASHED).all() for part in (text.head(10), text)):
        return pl.DataFrame({"dmy": _read_as(text, "%d/%m/%Y"), "mdy": _read_as(text, "%m/%d/%Y")})
    times = _read_common(text, local=local)
    left = (times.is_null() & text.is_not_null()).arg_true()
    if left.is_empty():
        return pl.DataFrame({"dmy": times, "mdy": times})
    rest = _read_any(text.gather(left), local=local)
    return pl.DataFrame({order: times.clone().scatter(left, rest[order]) for order in rest.columns})


def _read_common(text: pl.Series, *, local: bool) -> pl.Series:
    """The values that are spelt like the first, if that is in one of the common ways."""
    for zone in [None] if local else [None, "UTC"]:
        with suppress(pa.ArrowInvalid):
            # Arrow is ten times as fast, but only if every value is in ISO 8601.
            text.head(10).to_arrow().cast(pa.timestamp("ns", zone))
            times = pl.Series(text.to_arrow().cast(pa.timestamp("ns", zone)))
            return times.dt.cast_time_unit("us").dt.replace_time_zone("UTC")
    first = text.drop_nulls().head(1)
    for spelling in [None, *(s for s in _COMMON if not (local and s.endswith(("z", "z %Y"))))]:
        if _read_as(first, spelling).is_not_null().any():
            return _read_as(text, spelling)
    return pl.repeat(None, len(text), dtype=TIME, eager=True)


def _read_as(text: pl.Series, spelling: str | None) -> pl.Series:
    value = pl.first()
    if spelling is None:
        time = _from_epoch(value.cast(pl.Int64, strict=False))
    else:
        time = value.str.to_datetime(spelling, time_unit="us", strict=False, cache=False).cast(TIME)
        # Polars would take the 03 of 03-04-20 for a year.
        time = pl.when(time >= pl.datetime(_EARLIEST_YEAR, 1, 1, time_zone="UTC")).then(time)
    return text.to_frame().lazy().select(time).collect().to_series()


def _from_epoch(count: pl.Expr) -> pl.Expr:
    """A count's size shows its unit, as long as the time lies between 1980 and 2100."""
    start, end = 315_532_800, 4_102_444_800
    microseconds = (
        pl.when(count.is_between(start, end))
        .then(count * 10**6)
        .when(count.is_between(start * 10**3, end * 10**3))
        .then(count * 10**3)
        .when(count.is_between(start * 10**6, end * 10**6))
        .then(count)
        .when(count.is_between(start * 10**9, end * 10**9))
        .then(count // 10**3)
    )
    return microseconds.cast(TIME)


def _from_number(text: pl.Expr) -> pl.Expr:
    """Epoch times and a spreadsheet's day numbers, but not those rounded to `1.6E+09`."""
    digits = pl.when(text.str.contains(r"^\d+(?:[.,]\d+)?$|^\d\.\d{7,}e\+?\d+$")).then(text)
    number = digits.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    seconds = ((number - _SPREADSHEET_EPOCH_DAYS) * 86_400).round()
    count = (
        pl.when(number.is_between(*_SPREADSHEET_DAYS))
        .then(seconds)
        .when(number.is_between(10**8, 10**10))
        .then((number * 10**6).round())
        .otherwise(number)
    )
    return _from_epoch(count.cast(pl.Int64, strict=False))


def _read_any(values: pl.Series, *, local: bool) -> pl.DataFrame:
    text = pl.col("text")
    compact = r"^((?:19|20)\d\d)(\d\d)(\d\d)"
    spelt_out = (
        text.str.replace(compact + r"(?:\.0)?$", "$1-$2-$3")
        .str.replace(compact + r"[t _]?(\d\d)(\d\d)(\d\d)(z|[+-]\d+|)$", "$1-$2-$3 $4:$5:$6$7")
        .str.replace(compact + r"[t _]?(\d\d)(\d\d)$", "$1-$2-$3 $4:$5")
        .str.replace(r"^(.{6,} \d\d?)\.(\d\d)\.(\d\d)$", "$1:$2:$3")
        .str.replace(r"^(.{6,} \d\d?)[.h](\d\d)$", "$1:$2")
    )
    date = (
        text.str.replace(_CLOCK, " ")
        .str.replace_all(_FILLER, " ")
        .str.replace(r"(\d)(?:st|nd|rd|th)\b", "$1")
        .str.replace(r"^(\d\d?)([a-z]{3})(\d)", "$1 $2 $3")
        .str.replace_all(r"[^a-z\d]+", " ")
        .str.strip_chars()
    )
    parts = (
        pl.LazyFrame({"text": values.str.strip_chars(" \t\r'").str.to_lowercase()})
        .with_columns(spelt_out)
        .select(number=_from_number(text), date=date, clock=text.str.extract_groups(_CLOCK))
        .with_columns(since_midnight=_since_midnight(pl.col("clock").struct, local=local))
        .collect()
    )
    # A corpus has far fewer days than posts.
    days = _read_days(parts["date"].unique())
    return parts.join(days, on="date", how="left", maintain_order="left").select(
        pl.coalesce("number", pl.col(order) + pl.col("since_midnight")).alias(order)
        for order in ("dmy", "mdy")
    )


def _since_midnight(clock: pl.expr.struct.ExprStructNameSpace, *, local: bool) -> pl.Expr:
    def number(name: str) -> pl.Expr:
        return clock.field(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half = pl.coalesce(clock.field("half"), clock.field("bare_half"))
    hour, minute, second = number("hour"), number("minute"), number("second")
    hour = (
        pl.when(half.is_null() | (hour > 12)).then(hour).otherwise(hour % 12 + 12 * (half == "p"))
    )
    seconds = 3600 * hour + 60 * minute + second
    possible = (seconds <= 86_400) & (minute < 60) & (second < 61)
    if not local:
        offset = 3600 * number("east_hours") + 60 * number("east_minutes")
        named = 3600 * clock.field("zone").replace_strict(_ZONES, default=0)
        sign = clock.field("sign")
        seconds -= (
            pl.when(sign == "+").then(offset).when(sign == "-").then(-offset).otherwise(named)
        )
    return pl.when(possible).then((seconds * 10**6).round().cast(pl.Int64).cast(pl.Duration("us")))


def _read_days(dates: pl.Series) -> pl.DataFrame:
    iso = pl.col("date").str.extract_groups(_YEAR_FIRST).struct.field
    other = pl.col("date").str.extract_groups(_YEAR_LAST).struct.field
    year_first = _day(iso("year"), iso("month"), iso("day"))
    day_first = _day(other("year"), other("second"), other("first"))
    month_first = _day(other("year"), other("first"), other("second"))
    named = pl.when(pl.col("date").str.contains("[a-z]")).then(pl.coalesce(day_first, month_first))
    return dates.to_frame().with_columns(
        dmy=pl.coalesce(year_first, named, day_first),
        mdy=pl.coalesce(year_first, named, month_first),
    )


def _day(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    month = month.replace({name: str(number) for name, number in _MONTH_NUMBERS.items()})
    century = (
        pl.when(year.str.len_bytes() > 2).then(pl.lit("")).when(year < "69").then(pl.lit("20"))
    )
    written = pl.format("{}{}-{}-{}", century.otherwise(pl.lit("19")), year, month, day)
    time = written.str.to_datetime("%Y-%m-%d", time_unit="us", strict=False).cast(TIME)
    return pl.when(time.dt.year() >= _EARLIEST_YEAR).then(time)
