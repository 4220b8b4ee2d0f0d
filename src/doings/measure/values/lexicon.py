"""A values lexicon: a term and its value on each line."""

import csv
import unicodedata
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.columns import HEADER_ROWS, plain_name
from doings.io.downloads import Download
from doings.io.streams import read_lines

LEXICON = pl.Schema({"term": pl.String, "value": pl.String})
BUNDLED = Path(__file__).parent / "data" / "lexicon.txt"
WILSON2018 = Download(
    "https://raw.githubusercontent.com/steve-wilson/values_lexicon/master/lexicon_1_0/values_lexicon.txt",
    "2c32c0eebcecdb2ee35e523a4eeeafa33451142f01364430adf52bf6e2746402",
)
MAX_VALUES = 1000

_TERM_NAMES = {"term", "terms", "word", "words", "phrase", "entry"}
_VALUE_NAMES = {"value", "values", "category", "dimension", "label"}
_FORMAT = "`lexicon` needs a term and its value on each line, such as `mother, FAMILY`."


def read_lexicon(file: Path, *, encoding: str = "utf-8") -> pl.DataFrame:
    """Distinct rows of LEXICON, sorted, with terms in lower and values in upper case.

    A header is optional, and lets the columns come in any order. `#` and a space start a comment.
    """
    lines = read_lines(file, encoding=encoding)
    separator = max(",\t;|", key=lambda mark: sum(mark in line for line in lines))
    rows = {
        number: cells
        for number, line in enumerate(lines, 1)
        if any(cells := _cells(line, separator)) and not line.startswith("# ")
    }
    header_line, width, term, value = _find_header(rows)
    entries = []
    for number, cells in rows.items():
        if number <= header_line:
            continue
        cells += [""] * width
        if not (cells[term] and cells[value]) or any(cells[width:]):
            raise InputError(f"Line {number} of {file} is not one term and one value. {_FORMAT}")
        entries.append((cells[term].lower(), cells[value].upper().rstrip(".")))
    lexicon = pl.DataFrame(entries, schema=LEXICON, orient="row").unique().sort("value", "term")
    _check_values(lexicon, file)
    return lexicon


def _cells(line: str, separator: str) -> list[str]:
    # The csv module refuses a line end within a line, and a cell of over 131,072 characters.
    line = unicodedata.normalize("NFKC", line[:10_000]).replace("\r", " ")
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]


def _find_header(rows: dict[int, list[str]]) -> tuple[int, int, int, int]:
    """The header's line, or 0; the number of columns; and the places of term and value."""
    for number, cells in list(rows.items())[:HEADER_ROWS]:
        names = [plain_name(cell) for cell in cells]
        terms = [place for place, name in enumerate(names) if name in _TERM_NAMES]
        values = [place for place, name in enumerate(names) if name in _VALUE_NAMES]
        if terms and values:
            return number, len(cells), terms[0], values[0]
    return 0, 2, 0, 1


def _check_values(lexicon: pl.DataFrame, file: Path) -> None:
    terms, values = (lexicon[column].n_unique() for column in LEXICON)
    if not values:
        raise InputError(f"{file} has no entries. {_FORMAT}")
    if values > 2 * terms:
        raise InputError(
            f"{file} has {terms} terms for {values} values, so its columns seem swapped. {_FORMAT}"
        )
    if values > MAX_VALUES:
        raise InputError(f"{file} has {values} values, over the limit of {MAX_VALUES}. {_FORMAT}")
