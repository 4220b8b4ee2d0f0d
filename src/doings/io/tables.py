"""Any table that a user brings: CSV, TSV, a workbook, Parquet or JSON.

Cells arrive as the text that the file holds, so `007` and `NA` stay as they are, and blank ones
are null. Only Parquet's dates, times and lists keep their type. `doings.io.dates` and
`doings.io.numbers` take it from there. Each row has a column `LINE`, for messages.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import fastexcel
import polars as pl
import polars.selectors as cs
import pyarrow as pa
import pyarrow.parquet as pq

from doings.errors import InputError
from doings.io.columns import BROKEN, HEADER_ROWS, LINE, Columns, Table, find_header, locate
from doings.io.delimited import open_delimited
from doings.io.json_documents import read_records
from doings.io.json_lines import first_records, parse_lines
from doings.io.missing import blanks_to_null
from doings.io.streams import Block, File, extension, open_bytes, read_start

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON = {".json", ".jsonl", ".ndjson"}

_LONG_NUMBER = r"^\d{16,}$"
_PARQUET_ROWS = 20_000


def read_table(
    file: File, columns: Columns, *, encoding: str, others: bool = False
) -> pl.DataFrame:
    """A whole table, in which an unreadable row is an error. See `read_batches`."""
    table = pl.concat(read_batches(file, columns, encoding=encoding, others=others))
    if table[BROKEN].any():
        raise InputError(
            f"Line {table.filter(BROKEN)[LINE][0]} of {file} is cut off or does not fit the "
            "header. Mend or remove it; a cell that holds the separator needs quotation marks."
        )
    return table.drop(BROKEN)


def read_batches(
    file: File, columns: Columns, *, encoding: str, others: bool = False
) -> Iterator[pl.DataFrame]:
    """One or more frames of `columns`, `LINE` and `BROKEN`, which marks unreadable rows.

    An optional column that the file lacks is absent. `others` adds the file's remaining columns.
    """
    table = open_table(file, columns, encoding=encoding)
    positions = locate(table.header, columns, file)
    for position, cell in enumerate(table.header):
        if others and cell.strip() and position not in positions.values():
            positions.setdefault(cell.strip(), position)
    return table.read(positions)


def open_table(
    file: File, columns: Columns, *, encoding: str, optional: bool = False, lossy: bool = False
) -> Table:
    """The table under the early row that names most of `columns`.

    The header may be `optional`. `lossy` replaces the bytes that are not text. In a workbook or a
    delimited file, the cell just after the header's last can be read too; other formats leave
    that position out.
    """
    if extension(file) == ".parquet" or read_start(file, 4) == b"PAR1":
        with _open_parquet(file) as parquet:
            return Table(parquet.schema_arrow.names, partial(_read_parquet, file))
    if extension(file) in WORKBOOKS:
        return _open_workbook(file, columns, optional=optional)
    if is_json(file):
        return _open_json(file, encoding)
    return open_delimited(file, columns, encoding, optional=optional, lossy=lossy)


def is_json(file: File) -> bool:
    """By its name or, since dumps often have no such name, by how it starts."""
    start = rb'[\xef\xbb\xbf\s\[]*\{\s*"'
    return extension(file) in JSON or bool(re.match(start, read_start(file, 64)))


def single_file(files: str | Sequence[str | Path], *, setting: str) -> Path | None:
    """The one table that a setting names, if it names any."""
    files = [files] if isinstance(files, str) else files
    if len(files) > 1:
        raise InputError(f"`{setting}` names {len(files)} files. Name one, or join them into one.")
    return Path(files[0]) if files else None


@contextmanager
def _open_parquet(file: File) -> Iterator[pq.ParquetFile]:
    try:
        with open_bytes(file) as stream:
            yield pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    except pa.ArrowException as error:
        raise InputError(f"{file} is not a whole Parquet file. Export it again.") from error
    except pl.exceptions.ComputeError as error:
        raise InputError(f"{file} has bytes that are not UTF-8. Export them as text.") from error


def _read_parquet(file: File, positions: Mapping[str, int]) -> Iterator[pl.DataFrame]:
    as_text = (~cs.temporal() & ~cs.nested()).cast(pl.String)
    with _open_parquet(file) as parquet:
        header = parquet.schema_arrow.names
        names = {name: header[at] for name, at in positions.items() if at < len(header)}
        batches = parquet.iter_batches(_PARQUET_ROWS, columns={*names.values()}, use_threads=False)
        done = 0
        for batch in chain(batches, [parquet.schema_arrow.empty_table()]):
            rows = pl.DataFrame({name: batch[own] for name, own in names.items()})
            yield _numbered(blanks_to_null(rows.with_columns(as_text)), done + 1)
            done += rows.height


def _open_workbook(file: File, columns: Columns, *, optional: bool) -> Table:
    """Every sheet that has the best header, since long tables are spread over several."""
    try:
        book = fastexcel.read_excel(read_start(file, -1))
        sheets = [blanks_to_null(_read_sheet(book, name)) for name in book.sheet_names]
    except fastexcel.FastExcelError as error:
        raise InputError(f"{file} is not a whole workbook. Save it again, or as CSV.") from error
    rows = [row for sheet in sheets for row in _top(sheet)]
    if (best := find_header(rows, columns, optional=optional)) is None:
        names = max(rows, key=lambda row: sum(map(bool, row)), default=())
        header = [""] * sheets[0].width if optional else names
        return Table(header, partial(_rows_below, sheets[0], 0))

    def read(positions: Mapping[str, int]) -> Iterator[pl.DataFrame]:
        for sheet in sheets:
            for line, row in enumerate(_top(sheet), 1):
                if list(filter(None, row)) == list(filter(None, header)):
                    moved = {at: row.index(cell) for at, cell in enumerate(header) if cell}
                    own = {name: moved.get(at, at) for name, at in positions.items()}
                    yield from _rows_below(sheet, line, own)
                    break

    header = rows[best]
    return Table(header, read, rows[:best])


def _top(sheet: pl.DataFrame) -> list[tuple[str, ...]]:
    return sheet.head(HEADER_ROWS).fill_null("").rows()


def _rows_below(
    sheet: pl.DataFrame, line: int, positions: Mapping[str, int]
) -> Iterator[pl.DataFrame]:
    cells = {
        name: pl.nth(at) if at < sheet.width else pl.lit(None, pl.String)
        for name, at in positions.items()
    }
    rows = _numbered(sheet.slice(line), line + 1)
    filled = pl.any_horizontal(cs.string().is_not_null(), False)
    yield rows.filter(filled).select(*(cell.alias(n) for n, cell in cells.items()), LINE, BROKEN)


def _read_sheet(book: fastexcel.ExcelReader, name: str) -> pl.DataFrame:
    """A number too long for a spreadsheet to hold exactly ends in `.0`, unlike text of digits."""
    load = partial(book.load_sheet, name, header_row=None, skip_rows=0)
    cells = load(dtypes="string").to_polars()
    long = [column.name for column in cells if column.str.contains(_LONG_NUMBER).any()]
    if not long:
        return cells
    # Numbers can be read as true or false, but text cannot.
    numbers = load(dtypes="boolean").to_polars()
    return cells.with_columns(
        pl.when(numbers[column].is_not_null())
        .then(pl.col(column).str.replace(_LONG_NUMBER, "${0}.0"))
        .otherwise(column)
        for column in long
    )


def _open_json(file: File, encoding: str) -> Table:
    """Each record is a row. A nested value is a column such as `user.id`."""
    blocks = read_records(file, encoding)
    first = next(blocks, Block(b"", 1))
    paths = list(dict.fromkeys(path for record in first_records(first) for path in _paths(record)))
    if not paths and parse_lines(first, {"id": pl.String}, file).height:
        raise InputError(f"Line 1 of {file} is not a JSON object. Check that it is the right file.")

    def read(positions: Mapping[str, int]) -> Iterator[pl.DataFrame]:
        wanted = {name: paths[at] for name, at in positions.items() if at < len(paths)}
        for block in chain([first], blocks):
            rows = parse_lines(block, _fields(wanted.values()), file)
            cells = (_cell(rows, path).alias(name) for name, path in wanted.items())
            yield blanks_to_null(rows.select(*cells, LINE, BROKEN))

    return Table([".".join(path) for path in paths], read)


def _paths(record: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((key, inner) for inner in value)
        else:
            yield (key,)


def _fields(paths: Collection[tuple[str, ...]]) -> dict[str, Any]:
    inner = {key: [path[1] for path in paths if path[:-1] == (key,)] for key, *_ in paths}
    return {
        key: pl.Struct(dict.fromkeys(names, pl.String)) if names else pl.String
        for key, names in inner.items()
    }


def _cell(rows: pl.DataFrame, path: tuple[str, ...]) -> pl.Series:
    return rows[path[0]].struct.field(path[1]) if path[1:] else rows[path[0]]


def _numbered(rows: pl.DataFrame, first: int) -> pl.DataFrame:
    lines = pl.int_range(first, first + pl.len(), dtype=pl.Int64)
    return rows.with_columns(lines.alias(LINE), pl.repeat(False, pl.len()).alias(BROKEN))
