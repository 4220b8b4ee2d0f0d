"""The small tables that researchers open in a spreadsheet."""

from pathlib import Path

import polars as pl
import polars.selectors as cs

# A spreadsheet runs a cell that starts like this as a formula.
_FORMULA_START = r"^(\s*[=+\-@])"
# These hold users' text, which stays text though it looks like numbers.
_TEXT_COLUMNS = """name examples nearest nearest_names keywords variable group value activity actual
    predicted sha256"""


def write_tsv(table: pl.DataFrame, path: str | Path, *, decimals: int = 4) -> None:
    """Write a table with one line a row, whose text stays text in a spreadsheet."""
    text = cs.string().str.replace_all(r"[\t\r\n]+", " ").str.replace(_FORMULA_START, "'$1")
    table.with_columns(text).write_csv(path, separator="\t", float_precision=decimals)


def read_tsv(path: str | Path) -> pl.DataFrame:
    """Read what `write_tsv` wrote."""
    table = pl.read_csv(
        path,
        separator="\t",
        infer_schema_length=None,
        schema_overrides=dict.fromkeys(_TEXT_COLUMNS.split(), pl.String),
    )
    return table.with_columns(cs.string().str.replace("^'" + _FORMULA_START[1:], "$1"))
