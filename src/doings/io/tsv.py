"""The small tables that researchers open in a spreadsheet."""

from pathlib import Path

import polars as pl
import polars.selectors as cs

# A spreadsheet runs a cell that starts like this as a formula.
_FORMULA_START = r"^(\s*[=+\-@])"


def write_tsv(table: pl.DataFrame, path: str | Path, *, decimals: int = 4) -> None:
    """Write a table with one line a row, whose text stays text in a spreadsheet."""
    text = cs.string().str.replace_all(r"[\t\r\n]+", " ").str.replace(_FORMULA_START, "'$1")
    table.with_columns(text).write_csv(path, separator="\t", float_precision=decimals)


def read_tsv(path: str | Path, *, text: tuple[str, ...] = ()) -> pl.DataFrame:
    """Read what `write_tsv` wrote. Columns in `text` stay text though they look like numbers."""
    table = pl.read_csv(
        path,
        separator="\t",
        infer_schema_length=None,
        schema_overrides=dict.fromkeys(text, pl.String),
    )
    return table.with_columns(cs.string().str.replace("^'" + _FORMULA_START[1:], "$1"))
