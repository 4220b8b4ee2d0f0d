"""Times of day that stand in a cell of their own, without a date."""

import polars as pl

from doings.io.spellings import read_times

# Workbooks hold a time of day as a moment on the day before their calendar starts.
_WORKBOOK_DAY = r"^(?:1899-12-3[01]|1904-01-01)[ t]"
_CLOCK = r"^\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?|\s*[ap]\.?m\.?)$"
_DAY_FRACTION = r"^(?:0[.,]\d{3,}|\d[.,]\d+e-0?\d)$"
_ANY_DAY = pl.datetime(2000, 1, 1)


def read_clocks(values: pl.Series) -> pl.Series:
    """The time since midnight of `8:30`, `8.30 pm`, `0830`, `24:00`; null for anything else."""
    if values.dtype == pl.Time:
        return values.cast(pl.Duration("us"))
    text = values.cast(pl.String)
    usual = text.str.to_time("%T", strict=False, cache=False).cast(pl.Duration("us"))
    left = (usual.is_null() & text.is_not_null()).arg_true()
    return usual if left.is_empty() else usual.scatter(left, _read_any(text.gather(left)))


def _read_any(values: pl.Series) -> pl.Series:
    text = values.str.strip_chars(" \t'").str.to_lowercase()
    if text.str.contains(_DAY_FRACTION).any():
        days = text.str.replace(",", ".").cast(pl.Float64, strict=False)
        seconds = pl.when(days.is_between(0, 1)).then((days * 86_400).round().cast(pl.Int64))
        return pl.select(pl.duration(seconds=seconds)).to_series()
    text = (
        text.str.replace(r"^1900-01-01[ t]00:00:00$", "24:00")
        .str.replace(_WORKBOOK_DAY, "")
        .str.replace(r"^noon$", "12:00")
        .str.replace(r"^midnight$", "0:00")
        .str.replace(r"^(\d\d?)\.(\d\d)\.(\d\d)$", "$1:$2:$3")
        .str.replace(r"^(\d\d?)[.h]?(\d\d)(\s*[ap]\.?m\.?)?$", "$1:$2$3")
    )
    dated = pl.select(pl.when(text.str.contains(_CLOCK)).then("2000-01-01 " + text)).to_series()
    return read_times(dated, local=True).select(pl.col("dmy") - _ANY_DAY).to_series()
