"""Finding an export's header block, column names and rows by their content."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import fastexcel
import polars as pl

from doings.errors import InputError
from doings.io.columns import plain_name
from doings.io.streams import extension, read_blocks
from doings.io.tables import WORKBOOKS
from doings.micropem.names import PARTICIPANT_COLUMN

# A week without pauses takes 7 MB.
MAX_EXPORT_MB = 256

_HEADER_LINES = 200
_SEPARATORS = ",;\t|"
_PARTICIPANT_NAMES = set(map(plain_name, PARTICIPANT_COLUMN))


@dataclass(frozen=True)
class Cells:
    header: list[list[str]]
    """The rows above the column names."""
    names: list[str]
    rows: pl.DataFrame
    """All below the names, as text. One column wider, since messages may have no name."""
    cut_off: bool = False
    """Whether the file ends inside its last row."""


def read_cells(file: Path, encoding: str) -> Cells | None:
    """An export's cells, or None for another kind of file."""
    if extension(file) == ".parquet":
        return None
    return _from_workbook(file) if extension(file) in WORKBOOKS else _from_text(file, encoding)


def _from_text(file: Path, encoding: str) -> Cells | None:
    blocks = read_blocks(file, encoding, size=2**20)
    first = next((block.data for block in blocks), b"")
    if not first.strip():
        raise InputError(f"{file} is empty. Download it from the monitor again, or remove it.")
    if first.startswith(b"?;m"):
        raise InputError(
            f"{file} is a raw dump of a monitor's memory. Convert it with RTI's docking software."
        )
    # Only the unit of PM lies outside ASCII, and a spreadsheet may have re-encoded it.
    lines = [
        line.decode(errors="replace").replace("\r", "")[:2000]
        for line in first.split(b"\n", _HEADER_LINES)[:_HEADER_LINES]
    ]
    separator = max(_SEPARATORS, key="".join(lines).count)
    if separator == "," and any(line.lower().startswith(("date;", '"date";')) for line in lines):
        separator = ";"
    top = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    if (at := _find_names(top, file)) is None:
        return None
    data = b"".join([first, *(block.data for block in islice(blocks, MAX_EXPORT_MB))])
    if next(blocks, None):
        raise InputError(f"{file} is over the limit of {MAX_EXPORT_MB} MB for an export. Split it.")
    body = b"".join(data.replace(b"\r", b"").split(b"\n", at + 1)[at + 1 :])
    names = _without_padding(top[at])
    rows = _split(body, separator, len(names) + 1, file)
    last = body[body.rfind(b"\n") + 1 :]
    cut_off = bool(last.strip()) and last.count(separator.encode()) < len(names) - 1
    return Cells(top[:at], names, rows, cut_off)


def _split(body: bytes, separator: str, width: int, file: Path) -> pl.DataFrame:
    schema = dict.fromkeys(map(str, range(width)), pl.String)
    open_quote = InputError(f"{file} has a quotation mark that is never closed. Remove it.")
    if not body.strip():
        return pl.DataFrame(schema=schema)
    try:
        rows = pl.read_csv(
            body,
            has_header=False,
            separator=separator,
            schema=schema,
            encoding="utf8-lossy",
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        )
    except pl.exceptions.ComputeError as error:
        raise open_quote from error
    if b'"' not in body:
        return rows
    if rows.height < body.count(b"\n"):
        raise open_quote
    return rows.with_columns(pl.all().replace("", None))


def _from_workbook(file: Path) -> Cells | None:
    try:
        book = fastexcel.read_excel(file)
        sheet = book.load_sheet(0, header_row=None, skip_rows=0, dtypes="string").to_polars()
    except fastexcel.FastExcelError as error:
        raise InputError(f"{file} is not a whole workbook. Save it again, or as CSV.") from error
    top = [list(row) for row in sheet.head(_HEADER_LINES).fill_null("").rows()]
    if (at := _find_names(top, file)) is None:
        return None
    rows = sheet.slice(at + 1).with_columns(pl.lit(None, pl.String).alias("unnamed"))
    return Cells(top[:at], _without_padding(top[at]), rows)


def _find_names(top: Iterable[Sequence[str]], file: Path) -> int | None:
    has_header = False
    for at, row in enumerate(top):
        names = set(map(plain_name, row))
        if {"date", "time"} <= names and any("nephelometer" in name for name in names):
            # Several people's rows under the monitor's column names are a tidy table.
            return None if names & _PARTICIPANT_NAMES else at
        has_header |= "totaldownloadtimes" in names or "datetimehardware" in names
    if has_header:
        raise InputError(
            f"{file} has a MicroPEM header, but no line with the columns Date, Time and "
            "RH-Corrected Nephelometer. Export it again."
        )
    return None


def _without_padding(row: Sequence[str]) -> list[str]:
    width = max(at for at, cell in enumerate(row, 1) if cell.strip())
    return [cell.strip() for cell in row[:width]]
