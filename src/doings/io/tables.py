"""Any table that a user brings: CSV, TSV, a workbook, Parquet or JSON.

Cells arrive as the text that the file holds, so `007` and `NA` stay as they are, and blank ones
are null. Only Parquet's dates, times and lists keep their type. `doings.io.dates` and
`doings.io.numbers` take it from there. Each row has a column `LINE`, for messages.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

import fastexcel
import polars as pl
import polars.selectors as cs
import pyarrow as pa
import pyarrow.parquet as pq

from doings.errors import InputError
from doings.io.columns import BROKEN, HEADER_ROWS, LINE, Column, Wanted, blanks_to_null
from doings.io.delimited import read_delimited
from doings.io.json_documents import read_records
from doings.io.json_lines import first_records, parse_lines
from doings.io.streams import Block, File, extension, open_bytes

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON = {".json", ".jsonl", ".ndjson"}

_LONG_NUMBER = r"^\d{16,}$"
_PARQUET_ROWS = 20_000


def read_table(
    file: File, columns: Mapping[str, Column], *, encoding: str, others: bool = False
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
    file: File, columns: Mapping[str, Column], *, encoding: str, others: bool = False
) -> Iterator[pl.DataFrame]:
    """One or more frames of `columns`, `LINE` and `BROKEN`, which marks unreadable rows.

    An optional column that the file lacks is absent. `others` adds the file's remaining columns.
    """
    wanted = Wanted(columns, others)
    kind = extension(file)
    if _start(file).startswith(b"PAR1") or kind == ".parquet":
        batches = _read_parquet(file, wanted)
    elif kind in WORKBOOKS:
        batches = _read_workbook(file, wanted)
    elif is_json(file):
        batches = _read_json(file, wanted, encoding)
    else:
        yield from read_delimited(file, wanted, encoding)
        return
    yield from map(blanks_to_null, batches)


def is_json(file: File) -> bool:
    """By its name or, since dumps often have no such name, by how it starts."""
    return extension(file) in JSON or bool(re.match(rb'[\xef\xbb\xbf\s\[]*\{\s*"', _start(file)))


def _start(file: File) -> bytes:
    with open_bytes(file) as stream:
        return stream.read(64)


def _read_parquet(file: File, wanted: Wanted) -> Iterator[pl.DataFrame]:
    typed = cs.temporal() | cs.nested()
    try:
        with open_bytes(file) as stream:
            parquet = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            header = parquet.schema_arrow.names
            names = {name: header[at] for name, at in wanted.locate(header, file).items()}
            read = list(dict.fromkeys(names.values()))
            batches = parquet.iter_batches(_PARQUET_ROWS, columns=read, use_threads=False)
            done = 0
            for batch in chain(batches, [parquet.schema_arrow.empty_table()]):
                rows = pl.DataFrame(batch).select(
                    pl.nth(batch.schema.names.index(own)).alias(name) for name, own in names.items()
                )
                yield _numbered(rows.with_columns((~typed).cast(pl.String)), done + 1)
                done += rows.height
    except pa.ArrowException as error:
        raise InputError(f"{file} is not a whole Parquet file. Export it again.") from error
    except pl.exceptions.ComputeError as error:
        raise InputError(f"{file} has bytes that are not UTF-8. Export them as text.") from error


def _read_workbook(file: File, wanted: Wanted) -> Iterator[pl.DataFrame]:
    """Every sheet that has the best header, since long tables are spread over several."""
    try:
        with open_bytes(file) as stream:
            book = fastexcel.read_excel(stream.read())
        sheets = [_read_sheet(book, name) for name in book.sheet_names]
    except fastexcel.FastExcelError as error:
        raise InputError(f"{file} is not a whole workbook. Save it again, or as CSV.") from error
    tops = [sheet.head(HEADER_ROWS).fill_null("").rows() for sheet in sheets]
    header = max(chain(*tops), key=wanted.fit, default=())
    positions = wanted.locate(header, file)
    names = [cell for cell in header if cell]
    for sheet, top in zip(sheets, tops, strict=True):
        for at, row in enumerate(top):
            if [cell for cell in row if cell] == names:
                positions = wanted.locate(row, file)
                filled = pl.any_horizontal(cs.string().str.contains(r"\S"))
                rows = _numbered(sheet.slice(at + 1), at + 2).filter(filled)
                yield rows.select(*(pl.nth(p).alias(n) for n, p in positions.items()), LINE, BROKEN)
                break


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


def _read_json(file: File, wanted: Wanted, encoding: str) -> Iterator[pl.DataFrame]:
    """Each record is a row. A nested value is a column such as `user.id`."""
    blocks = read_records(file, encoding)
    first = next(blocks, Block(b"", 1))
    paths = {".".join(path): path for record in first_records(first) for path in _paths(record)}
    header = list(paths)
    if not header and parse_lines(first, {"id": pl.String}, file).height:
        raise InputError(f"Line 1 of {file} is not a JSON object. Check that it is the right file.")
    names = {name: paths[header[at]] for name, at in wanted.locate(header, file).items()}
    for block in chain([first], blocks):
        rows = parse_lines(block, _fields(names.values()), file)
        cells = (_cell(rows, path).alias(name) for name, path in names.items())
        yield rows.select(*cells, LINE, BROKEN)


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
