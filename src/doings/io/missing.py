"""Blank cells, and the marks that programs and people write for a missing value."""

from collections.abc import Set

import polars as pl
import polars.selectors as cs

_SPREADSHEET_ERRORS = ["#n/a", "#name?", "#value!", "#ref!", "#div/0!", "#num!", "#null!"]
MISSING_MARKS = frozenset(
    ["", "na", "n/a", "#na", "<na>", "nan", "nat", "null", "none", r"\n", *"-–—.?"]
).union(_SPREADSHEET_ERRORS)
# Spellings of marks that no program writes, but that are someone's name or answer.
WORDS = frozenset(["Na", "Nan", "Nat", "nat", "none"])
_LONGEST_MARK = 9  # with spaces around it


def is_missing(values: pl.Series, *, unless: Set[str] = frozenset()) -> pl.Series:
    """Null, or a mark in any letter case. `unless` has those that are real values here."""
    if values.dtype != pl.String:
        return values.is_null()
    marks = values.str.strip_chars().str.to_lowercase()
    return marks.is_in(list(MISSING_MARKS - unless)).fill_null(True)


def marks_to_null(values: pl.Series, *, unless: Set[str] = WORDS) -> pl.Series:
    """For names and free text. `unless` has the exact spellings that are real values."""
    if values.dtype != pl.String:
        return values
    if not (is_short := values.str.len_bytes() <= _LONGEST_MARK).any():
        return values
    short = values.filter(is_short).unique()
    marks = short.filter(is_missing(short) & ~short.str.strip_chars().is_in(list(unless)))
    return values if marks.is_empty() else values.set(values.is_in(marks.implode()), None)


def is_blank(text: pl.Expr) -> pl.Expr:
    return ~text.str.contains(r"\S").fill_null(False)


def blanks_to_null(rows: pl.DataFrame) -> pl.DataFrame:
    # Comparing rules out nearly all cells at a fraction of the cost of a pattern.
    suspects = rows.lazy().select((cs.string() < "!") | (cs.string() > "~")).collect()
    for suspect in suspects:
        if suspect.any() and not rows[suspect.name].filter(suspect).str.contains(r"\S").all():
            cells = pl.nth(rows.columns.index(suspect.name))
            rows = rows.with_columns(pl.when(~is_blank(cells)).then(cells))
    return rows
