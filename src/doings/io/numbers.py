"""Numbers as they are written in different countries."""

import polars as pl

from doings.errors import InputError
from doings.io.missing import is_missing

_POINT = r"^[+-]?(?:\d+\.?\d*|\.\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?)(?:[eE][+-]?\d+)?$"
_COMMA = r"^[+-]?(?:\d+,?\d*|,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?)(?:[eE][+-]?\d+)?$"


def parse_numbers(values: pl.Series, *, source: object, strict: bool = True) -> pl.Series:
    """Floats, with a decimal point or comma as the column shows, and null for missing ones.

    Anything else is an error, or null if not `strict`. `source` names the file in messages.
    """
    if values.dtype.is_numeric():
        return values.cast(pl.Float64).fill_nan(None)
    plain = values.cast(pl.String).cast(pl.Float64, strict=False)
    if plain.null_count() == values.null_count() and plain.is_finite().all():
        return plain
    text = values.cast(pl.String).str.replace_all(r"[\s'’]", "").str.replace("−", "-")
    point, comma = text.str.contains(_POINT), text.str.contains(_COMMA)
    only_point, only_comma = (point & ~comma).sum(), (comma & ~point).sum()
    unsure = text.filter(point & comma & text.str.contains(",", literal=True))
    if not only_point and not only_comma and not unsure.is_empty():
        raise InputError(
            f"In `{values.name}` of {source}, the comma of {unsure[0]} may mark thousands or "
            "decimals. Save the numbers with a decimal point and no thousands separator."
        )
    if only_comma > only_point:
        text = text.str.replace_all(".", "", literal=True).str.replace(",", ".", literal=True)
    else:
        text = text.str.replace_all(",", "", literal=True)
    readable = comma if only_comma > only_point else point
    numbers = pl.select(pl.when(readable).then(text.cast(pl.Float64, strict=False))).to_series()
    if strict:
        refuse_unread(values, numbers, source=source, kind="a number like the others")
    return numbers.alias(values.name)


def refuse_unread(values: pl.Series, parsed: pl.Series, *, source: object, kind: str) -> None:
    """Stop at the first value that is there but could not be parsed."""
    unread = values.filter(parsed.is_null() & ~is_missing(values))
    if not unread.is_empty():
        raise InputError(
            f"In `{values.name}` of {source}, {str(unread[0])[:40]!r} is not {kind}. "
            "Correct it or leave the cell empty."
        )
