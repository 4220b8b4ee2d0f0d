"""Finding wanted columns under their usual names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import polars as pl
import polars.selectors as cs

from doings.errors import InputError

# Columns that every batch has: where a row starts in its file, and whether it is unreadable.
LINE = "_line"
BROKEN = "_broken"

HEADER_ROWS = 50


@dataclass(frozen=True)
class Column:
    """A column's usual names, best first. Letter case, spaces and punctuation do not matter."""

    names: Sequence[str]
    required: bool = True
    remedy: str = "Rename the column in the file."


@dataclass(frozen=True)
class Wanted:
    columns: Mapping[str, Column]
    others: bool = False

    def locate(self, header: Sequence[str], source: object) -> dict[str, int]:
        """Positions in the header by final name. A missing required column is an error."""
        found = self._match(header)
        for name, column in self.columns.items():
            if column.required and name not in found:
                raise InputError(
                    f"{source} has no `{name}` column (looked for {', '.join(column.names[:6])}; "
                    f"{_describe(header)}). {column.remedy}"
                )
            if name in found and header.count(header[found[name]]) > 1:
                raise InputError(f"{source} has two columns `{header[found[name]]}`. Remove one.")
        if self.others:
            taken = set(found.values())
            for position, cell in enumerate(header):
                if position not in taken and cell.strip():
                    found.setdefault(cell.strip(), position)
        return found

    def fit(self, cells: Sequence[str]) -> tuple[int, int]:
        """How much a row looks like the header."""
        return len(self._match(cells)), sum(bool(cell.strip()) for cell in cells)

    def _match(self, header: Sequence[str]) -> dict[str, int]:
        plain = [plain_name(cell) for cell in header]
        found = {}
        for name, column in self.columns.items():
            if (position := next(_positions(column, header, plain), None)) is not None:
                found[name] = position
        return found


def is_blank(text: pl.Expr) -> pl.Expr:
    return ~text.str.contains(r"\S").fill_null(False)


def blanks_to_null(rows: pl.DataFrame) -> pl.DataFrame:
    # Comparing rules out nearly all cells at a fraction of the cost of a pattern.
    suspects = rows.lazy().select((cs.string() < "!") | (cs.string() > "~")).collect()
    for suspect in suspects:
        if suspect.any() and not rows[suspect.name].filter(suspect).str.contains(r"\S").all():
            cells = pl.nth(rows.columns.index(suspect.name))
            rows = rows.with_columns(pl.when(~is_blank(cells)).then(cells))
    return rows


@lru_cache(1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _positions(column: Column, header: Sequence[str], plain: list[str]) -> Iterator[int]:
    for name in column.names:
        if name in header:
            yield header.index(name)
        elif plain_name(name) and plain_name(name) in plain:
            yield plain.index(plain_name(name))


def _describe(header: Iterable[str]) -> str:
    """The header's names. If the file has none, these cells are data, which no log may hold."""
    names = [cell.strip() for cell in header if cell.strip()]
    if not names or any(len(name) > 40 or name.count(" ") > 2 for name in names):
        return "it seems to have no header"
    return f"it has {', '.join(names[:20])}" + (" and more" if len(names) > 20 else "")
