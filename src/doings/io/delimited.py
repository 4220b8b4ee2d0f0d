"""CSV and its relatives: finding the separator and header, and streaming the rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np
import polars as pl

from doings.io.ahead import ahead
from doings.io.columns import BROKEN, HEADER_ROWS, LINE, Wanted, blanks_to_null
from doings.io.quoting import Quoting, first_lines
from doings.io.streams import (
    MAX_LINE_BYTES,
    Block,
    File,
    decode,
    extension,
    find_all,
    line_too_long,
    read_blocks,
)

_HEAD_BYTES = 2**17 - 1  # The csv module refuses longer cells.
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Header:
    cells: list[str]
    separator: str
    last_line: int
    spaced: bool = False
    """Whether a space follows each separator."""


def read_delimited(file: File, wanted: Wanted, encoding: str) -> Iterator[pl.DataFrame]:
    blocks = read_blocks(file, encoding)
    first = next(blocks, Block(b"", 1))
    header = find_header(first.data, wanted, file)
    if not wanted.fit(header.cells)[0]:
        decode(first, file, encoding)
    table = _Table(file, encoding, header, wanted.locate(header.cells, file))
    body = b"".join(first.data.split(b"\n", header.last_line)[header.last_line :])
    yield from table.rows(Block(body, header.last_line + 1), blocks)


def find_header(head: bytes, wanted: Wanted, file: File) -> Header:
    """The early row, and the separator, that give most of the wanted columns."""
    text = head[:_HEAD_BYTES].decode(errors="replace").replace("\r", "")
    # A single column has no separator, so that its commas are text.
    separators = [_NO_SEPARATOR, *("\t,;|" if extension(file) in {".tsv", ".tab"} else ",;\t|")]
    candidates = [Header([], ",", 0)]
    for separator in separators:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        candidates += [Header(row, separator, rows.line_num) for row in islice(rows, HEADER_ROWS)]
    best = max(candidates, key=lambda header: wanted.fit(header.cells))
    if wanted.fit(best.cells)[0]:
        line = text.split("\n")[best.last_line - 1]
        return replace(best, spaced=0 < line.count(f"{best.separator} ") == len(best.cells) - 1)
    top = min((header.last_line for header in candidates if header.cells), default=0)
    return max((h for h in candidates if h.last_line <= top), key=lambda header: len(header.cells))


@dataclass(frozen=True)
class _Table:
    file: File
    encoding: str
    header: Header
    positions: dict[str, int]

    @cached_property
    def width(self) -> int:
        return len(self.header.cells)

    def rows(self, first: Block, blocks: Iterator[Block]) -> Iterator[pl.DataFrame]:
        quoting = Quoting.of(first.data, self.header.separator, self.width)
        for block, marks, lines in ahead(self._records(first, blocks, quoting)):
            if lines:
                yield self._parse(block, marks, lines, quoting)
            else:
                yield self._cut_off(block.data, block.first_line, quoting)

    def _records(
        self, first: Block, blocks: Iterator[Block], quoting: Quoting
    ) -> Iterator[tuple[Block, np.ndarray, int]]:
        """Blocks of whole records with their marks and count of lines, then the rest, with none."""
        # Line ends inside cells follow the file's own when it is moved between systems.
        windows = b"\r\n" in first.data[: first.data.find(b"\n") + 1]
        rest, line, fed = b"", first.first_line, 0
        for block in chain([first], blocks, [None]):
            data = block.data if block else b""
            if windows:
                data = _plain_line_ends(data)
            whole, marks, rest = quoting.records(rest + data, last=block is None)
            fed += block.line_feeds if block else 0
            if whole:
                lines = fed - rest.count(b"\n")
                yield Block(whole, line), marks, lines
                line, fed = line + lines, fed - lines
            if len(rest) > MAX_LINE_BYTES:
                raise line_too_long(self.file, line)
        yield Block(rest, line), np.empty(0), 0

    def _parse(self, block: Block, marks: np.ndarray, lines: int, quoting: Quoting) -> pl.DataFrame:
        # One column more than the header has shows which rows overflow it.
        schema = dict.fromkeys(map(str, range(self.width + 1)), pl.String)
        try:
            cells = pl.read_csv(
                block.data,
                has_header=False,
                separator=self.header.separator,
                quote_char='"' if quoting.used else None,
                schema=schema,
                columns=sorted({*self.positions.values(), self.width}),
                truncate_ragged_lines=True,
                missing_columns="insert",
                extra_columns="ignore",
            )
        except pl.exceptions.ComputeError:
            decode(block, self.file, self.encoding)
            raise
        if self.header.spaced:
            cells = cells.select(pl.all().str.strip_prefix(" "))
        cells = blanks_to_null(cells)
        starts = np.arange(lines) if len(cells) == lines else first_lines(block.data, marks)
        rows = cells.select(
            *(cells[str(at)].alias(name) for name, at in self.positions.items()),
            pl.Series(LINE, block.first_line + starts),
            cells[str(self.width)].is_not_null().alias(BROKEN),
        )
        return self._without_filler(rows, block)

    def _without_filler(self, rows: pl.DataFrame, block: Block) -> pl.DataFrame:
        """Drop empty rows, and the headers that joining files leaves among the data."""
        names = {name: self.header.cells[at] for name, at in self.positions.items()}
        # One column alone nearly always shows that there are none.
        name, cell = next(iter(names.items()))
        if not rows[name].has_nulls() and not rows[name].str.ends_with(cell).any():
            return rows
        header = pl.all_horizontal(
            pl.col(name).eq_missing(cell) | pl.col(name).eq_missing(f"\ufeff{cell}")
            for name, cell in names.items()
        )
        rows = rows.filter(~header)
        suspects = rows.filter(pl.all_horizontal(pl.col(name).is_null() for name in names))[LINE]
        if suspects.is_empty():
            return rows
        lines = block.data.split(b"\n")
        filler = f' \t\r"{self.header.separator}'.encode()
        blank = [n for n in suspects if not lines[n - block.first_line].strip(filler)]
        return rows.filter(~pl.col(LINE).is_in(blank))

    def _cut_off(self, rest: bytes, line: int, quoting: Quoting) -> pl.DataFrame:
        """A last record without a line end is whole if it has all its cells."""
        if not rest.strip(b"\x1a\r\n "):
            return self._parse(Block(b"\n", line), np.empty(0), 1, quoting)
        whole, marks, _ = quoting.records(rest + b"\n", last=False)
        if whole and not _ends_inside_character(rest):
            rows = self._parse(Block(whole, line), marks, whole.count(b"\n"), quoting)
            bare = re.sub(rb'"[^"]*"', b"", whole) if quoting.used else whole
            short = bare.count(self.header.separator.encode()) < self.width - 1
            return rows.with_columns(pl.col(BROKEN) | short)
        nothing = {name: pl.Series([None], dtype=pl.String) for name in self.positions}
        return pl.DataFrame({**nothing, LINE: [line], BROKEN: [True]})


def _plain_line_ends(data: bytes) -> bytes:
    following = np.frombuffer(data, np.uint8).take(find_all(data, b"\r") + 1, mode="clip")
    if np.isin(following, list(b"\r\n")).all():
        return data.replace(b"\r", b"")  # Much faster than the pattern
    return re.sub(rb"\r\r?\n", b"\n", data)


def _ends_inside_character(data: bytes) -> bool:
    return re.search(rb"(?:[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z", data) is not None
