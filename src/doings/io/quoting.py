"""Where the records of a delimited file end, whatever it does with quotation marks.

Polars takes every quotation mark at its word, so one stray mark would swallow rows. Blocks are
therefore checked first, and those that break RFC 4180 are rewritten to follow it.
"""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from doings.io.streams import find_all

_SAMPLE_BYTES = 2**20


def first_lines(records: bytes, marks: np.ndarray) -> np.ndarray:
    """The line on which each of some whole records starts, counted from 0."""
    ends = np.flatnonzero(np.searchsorted(marks, find_all(records, b"\n")) % 2 == 0)
    return np.concatenate([[0], ends[:-1] + 1])


@dataclass(frozen=True)
class Quoting:
    separator: bytes
    width: int
    used: bool

    @classmethod
    def of(cls, sample: bytes, separator: str, width: int) -> Self:
        """Tab-separated files often have no quoting: each line is a row, and marks are text."""
        quoted = cls(separator.encode(), width, used=True)
        if separator != "\t" or b'"' not in sample:
            return quoted
        sample = sample[: sample.rfind(b"\n", 0, _SAMPLE_BYTES) + 1]
        lines = [line for line in sample.split(b"\n") if line.strip()]
        full = sum(line.count(b"\t") == width - 1 for line in lines)
        tidy = quoted._follows_standard(sample, find_all(sample, b'"'))
        spans_lines = any(line.count(b'"') % 2 for line in lines)
        unquoted = full == len(lines) and (spans_lines or not tidy)
        return cls(quoted.separator, width, used=not unquoted)

    def records(self, data: bytes, *, last: bool) -> tuple[bytes, np.ndarray, bytes]:
        """The whole records of `data`, the places of their marks, and the unfinished rest."""
        marks, rest = find_all(data if self.used else b"", b'"'), b""
        if self.used and (last or not self._follows_standard(data, marks)):
            data, rest = self._rewrite(data, last=last)
            marks = find_all(data, b'"')
        cut = data.rfind(b"\n") + 1
        while (before := np.searchsorted(marks, cut)) % 2:
            cut = data.rfind(b"\n", 0, marks[before - 1]) + 1
        return data[:cut], marks[:before], data[cut:] + rest

    def _follows_standard(self, data: bytes, marks: np.ndarray) -> bool:
        """Whether marks only open cells, close them, or come in pairs inside them."""
        codes = np.frombuffer(data, np.uint8)
        opening, closing = marks[::2], marks[1::2]
        edge = np.zeros(256, bool)
        edge[list(self.separator + b'"\r\n')] = True
        before = codes[opening[opening > 0] - 1]
        after = codes[closing[closing < len(codes) - 1] + 1]
        return bool(edge[before].all() and edge[after].all())

    def _rewrite(self, data: bytes, *, last: bool) -> tuple[bytes, bytes]:
        """Quote properly each cell that holds a mark. The rest starts a cell that may go on."""
        separator = re.escape(self.separator)
        end = rb" *+(?=%s|\r*\n)" % separator
        cell = re.compile(
            rb'(?<![^%s\n])(?: *+"(?P<standard>(?:[^"]++|"")*+)"%s' % (separator, end)
            + rb'| *+"(?P<escaped>(?:[^"\\]++|\\.)*+)"%s' % end
            + rb'|(?P<open>"(?:[^"]++|""|(?<=\\)")*+\Z)'
            + rb'|(?P<bare>[^"%s\n]*+"[^%s\r\n]*+))' % (separator, separator),
            re.DOTALL,
        )
        parts: list[bytes] = []
        done = 0
        while match := cell.search(data, done):
            parts.append(data[done : match.start()])
            kind, done = str(match.lastgroup), match.end()
            text = match[kind]
            if kind == "open":
                if not (last and self._holds_rows(text)):
                    return b"".join(parts), text
                text = re.split(rb"%s|\r?\n" % separator, text, maxsplit=1)[0]
                done = match.start() + len(text)
            elif kind == "escaped":
                text = re.sub(rb'\\(["\\])', rb"\1", text)
            parts += [b'"', text if kind == "standard" else text.replace(b'"', b'""'), b'"']
        return b"".join([*parts, data[done:]]), b""

    def _holds_rows(self, text: bytes) -> bool:
        """A cell that is never closed began with a stray mark, or else the file was cut in it."""
        return text.endswith(b"\n") or any(
            line.count(self.separator) == self.width - 1 for line in text.split(b"\n")[1:]
        )
