"""Any table that a user brings: CSV, TSV, a workbook, Parquet or JSON Lines.

Cells arrive as the text that the file holds, so `007` and `NA` stay as they are, and blank ones
are null. Only Parquet's dates, times and lists keep their type. `doings.tables.dates` and
`doings.tables.numbers` take it from there. Each row has a column `LINE`, for messages.
"""

from collections.abc import Iterator, Mapping
from itertools import chain

import fastexcel
import polars as pl
import polars.selectors as cs
import pyarrow as pa
import pyarrow.parquet as pq

from doings.errors import InputError
from doings.tables.columns import BROKEN, HEADER_ROWS, LINE, Column, Wanted
from doings.tables.delimited import read_delimited
from doings.tables.json_lines import json_encoding, parse_lines, sample_records
from doings.tables.streams import Block, File, extension, open_bytes, read_blocks

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON = {".json", ".jsonl", ".ndjson"}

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
    with open_bytes(file) as stream:
        start = stream.read(4)
    if start == b"PAR1" or kind == ".parquet":
        batches = _read_parquet(file, wanted)
    elif kind in WORKBOOKS:
        batches = _read_workbook(file, wanted)
    elif kind in JSON or start.startswith(b'{"'):
        batches = _read_json_lines(file, wanted, encoding)
    else:
        batches = read_delimited(file, wanted, encoding)
    for batch in batches:
        yield batch.with_columns(pl.when(cs.string().str.contains(r"\S")).then(cs.string()))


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


def _read_workbook(file: File, wanted: Wanted) -> Iterator[pl.DataFrame]:
    """Every sheet that has the best header, since long tables are spread over several."""
    try:
        with open_bytes(file) as stream:
            book = fastexcel.read_excel(stream.read())
        sheets = [
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in book.sheet_names
        ]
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


def _read_json_lines(file: File, wanted: Wanted, encoding: str) -> Iterator[pl.DataFrame]:
    blocks = read_blocks(file, json_encoding(encoding))
    first = next(blocks, Block(b"", 1))
    header = list(dict.fromkeys(key for record in sample_records(first) for key in record))
    names = {name: header[at] for name, at in wanted.locate(header, file).items()}
    for block in chain([first], blocks):
        rows = parse_lines(block, dict.fromkeys(names.values(), pl.String), file)
        yield rows.select(*(rows[own].alias(name) for name, own in names.items()), LINE, BROKEN)


def _numbered(rows: pl.DataFrame, first: int) -> pl.DataFrame:
    lines = pl.int_range(first, first + pl.len(), dtype=pl.Int64)
    return rows.with_columns(lines.alias(LINE), pl.repeat(False, pl.len()).alias(BROKEN))
