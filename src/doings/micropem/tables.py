"""What the branch's scripts share in finding and writing tables."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl
import polars.selectors as cs

from doings.errors import InputError
from doings.io.tsv import write_tsv


def single_file(found: str | Sequence[str], *, setting: str) -> Path | None:
    """The one file that an optional setting names."""
    files = [found] if isinstance(found, str) else found
    if len(files) > 1:
        raise InputError(f"`{setting}` names {len(files)} files. Join them into one table.")
    return Path(files[0]) if files else None


def write_timed_tsv(table: pl.DataFrame, path: str | Path) -> None:
    """With times in the form that spreadsheets know."""
    write_tsv(table.with_columns(cs.datetime().dt.to_string("%Y-%m-%d %H:%M:%S")), path)
