"""Where the records of a delimited file end, whatever it does with quotation marks.

One stray mark makes Polars and pyarrow swallow the rows after it without a word. Blocks are
therefore checked first, and those that break RFC 4180 are rewritten to follow it.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from doings.io.streams import MAX_LINE_BYTES, Block, File, find_all, line_too_long

_SAMPLE_BYTES = 2**20
_HALF_CHARACTER = re.compile(rb"(?:[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z")


class Records(NamedTuple):
    data: bytes
    lines: np.ndarray
    """The line on which each record starts."""
    bounds: np.ndarray
    quoted: bool
    cut_off: bool = False

    def text(self, row: int) -> bytes:
        return self.data[self.bounds[row] : self.bounds[row + 1]]


def split_records(
    first: Block, blocks: Iterator[Block], separator: bytes, width: int, file: File
) -> Iterator[Records]:
    """Whole records for each block. A last one without a line end is whole if it has all cells."""
    quoted = separator != b"\t" or _uses_quotes(first.data, width)
    # Line ends inside cells follow the file's own when it is moved between systems.
    windows = b"\r\n" in first.data[: first.data.find(b"\n") + 1]

    def split(block: Block, *, stray: bool = False) -> tuple[Records, Block]:
        marks, unclosed = find_all(block.data if quoted else b"", b'"'), b""
        if quoted and (stray or not _follows_standard(block.data, marks, separator)):
            data, unclosed = _requote(block.data, separator, stray=stray)
            block, marks = Block(data, block.first_line), find_all(data, b'"')
        ends = np.flatnonzero(np.searchsorted(marks, block.line_feeds) % 2 == 0)
        lines = block.first_line + np.append(0, ends + 1)
        bounds = np.append(0, block.line_feeds[ends] + 1)
        rest = Block(block.data[bounds[-1] :] + unclosed, lines[-1])
        return Records(block.data[: bounds[-1]], lines[:-1], bounds, quoted), rest

    rest = Block(b"", first.first_line)
    for block in chain([first], blocks):
        if windows or rest.data:
            data = _plain_line_ends(block.data) if windows else block.data
            block = Block(rest.data + data, rest.first_line)
        records, rest = split(block)
        if len(rest.data) > MAX_LINE_BYTES:
            raise line_too_long(file, rest.first_line)
        yield records
    # A cell that is never closed began with a stray mark if rows follow, or else it was cut.
    later = rest.data.split(b"\n")[1:]
    if rest.data.endswith(b"\n") or any(line.count(separator) == width - 1 for line in later):
        records, rest = split(rest, stray=True)
        yield records
    if rest.data.strip(b"\x1a\r\n "):
        last, unclosed = split(Block(rest.data + b"\n", rest.first_line))
        if unclosed.data or _HALF_CHARACTER.search(rest.data):
            stand_in, _ = split(Block(b"?\n", rest.first_line))
            yield stand_in._replace(cut_off=True)
        else:
            bare = re.sub(rb'"[^"]*"', b"", last.data) if quoted else last.data
            yield last._replace(cut_off=bare.count(separator) < width - 1)


def _uses_quotes(sample: bytes, width: int) -> bool:
    """Tab-separated files often have no quoting: each line is a row, and marks are text."""
    if b'"' not in sample:
        return True
    sample = sample[: sample.rfind(b"\n", 0, _SAMPLE_BYTES) + 1]
    lines = [line for line in sample.split(b"\n") if line.strip()]
    if any(line.count(b"\t") != width - 1 for line in lines):
        return True
    spans_lines = any(line.count(b'"') % 2 for line in lines)
    return not spans_lines and _follows_standard(sample, find_all(sample, b'"'), b"\t")


def _follows_standard(data: bytes, marks: np.ndarray, separator: bytes) -> bool:
    """Whether marks only open cells, close them, or come in pairs inside them."""
    neighbours = np.concatenate([marks[::2] - 1, marks[1::2] + 1])
    codes = np.frombuffer(data, np.uint8).take(neighbours, mode="clip")
    return not codes.tobytes().translate(None, separator + b'"\r\n')


def _requote(data: bytes, separator: bytes, *, stray: bool) -> tuple[bytes, bytes]:
    """Quote properly each cell that holds a mark. The rest starts a cell that may go on.

    With `stray`, a mark that nothing closes is text instead.
    """
    escaped = re.escape(separator)
    end = rb" *+(?=%s|\r*\n|\Z)" % escaped
    cell = re.compile(
        rb'(?<![^%s\n])(?: *+"(?P<standard>(?:[^"]++|"")*+)"%s' % (escaped, end)
        + rb'| *+"(?P<backslashes>(?:[^"\\]++|\\.)*+)"%s' % end
        + (b"" if stray else rb'|(?P<open>"(?:[^"]++|""|(?<=\\)")*+\Z)')
        + rb'|(?P<bare>[^"%s\n]*+"[^%s\r\n]*+))' % (escaped, escaped),
        re.DOTALL,
    )
    parts, done = [], 0
    for found in cell.finditer(data):
        parts.append(data[done : found.start()])
        kind, done = str(found.lastgroup), found.end()
        if kind == "open":
            return b"".join(parts), found[kind]
        text = re.sub(rb'\\(["\\])', rb"\1", found[kind]) if kind == "backslashes" else found[kind]
        parts += [b'"', text if kind == "standard" else text.replace(b'"', b'""'), b'"']
    return b"".join([*parts, data[done:]]), b""


def _plain_line_ends(data: bytes) -> bytes:
    following = np.frombuffer(data, np.uint8).take(find_all(data, b"\r") + 1, mode="clip")
    if np.isin(following, list(b"\r\n")).all():
        return data.replace(b"\r", b"")  # Much faster than the pattern
    return re.sub(rb"\r\r?\n", b"\n", data)
