"""A values lexicon: a term and its value on each line."""

from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.columns import LINE, Column, match
from doings.io.downloads import Download
from doings.io.tables import open_table

LEXICON = pl.Schema({"term": pl.String, "value": pl.String})
BUNDLED = Path(__file__).parent / "data" / "lexicon.txt"
WILSON2018 = Download(
    "https://raw.githubusercontent.com/steve-wilson/values_lexicon/master/lexicon_1_0/values_lexicon.txt",
    "2c32c0eebcecdb2ee35e523a4eeeafa33451142f01364430adf52bf6e2746402",
)
MAX_VALUES = 1000

_COLUMNS = {
    "term": Column(["term", "terms", "word", "words", "phrase", "entry"]),
    "value": Column(["value", "values", "category", "dimension", "label"]),
}
_FORMAT = "`lexicon` needs a term and its value on each line, such as `mother, FAMILY`."


def read_lexicon(file: Path, *, encoding: str = "utf-8") -> pl.DataFrame:
    """Distinct rows of LEXICON, sorted, with terms in lower and values in upper case.

    A header is optional, and lets the columns come in any order. `#` and a space start a comment.
    """
    table = open_table(file, _COLUMNS, encoding=encoding, optional=True)
    positions = match(table.header, _COLUMNS) or {"term": 0, "value": 1}
    width = len(table.header) if any(table.header) else len(positions)
    rows = pl.concat(table.read(positions | {"start": 0, "excess": width}))
    rows = rows.filter(~pl.col("start").fill_null("").str.starts_with("# "))
    # An East Asian keyboard types a full-width comma, at which no table is split.
    halves = pl.col("term").str.extract_groups("^(?<term>[^，]+)，(?<value>[^，]+)$")
    typed = pl.col("value").is_null()
    rows = rows.with_columns(pl.when(typed).then(halves).otherwise(pl.struct(*LEXICON)).struct["*"])
    whole = pl.all_horizontal(pl.col(*LEXICON).str.contains("^.+$")).fill_null(False)
    too_many = pl.col("excess").is_not_null() if "excess" in rows else False
    if not (odd := rows.filter(~whole | too_many)).is_empty():
        raise InputError(f"Line {odd[LINE][0]} of {file} is not one term and one value. {_FORMAT}")
    term, value = (pl.col(name).str.normalize("NFKC").str.strip_chars() for name in LEXICON)
    lexicon = rows.select(
        term.str.to_lowercase(), value.str.to_uppercase().str.strip_chars_end(".")
    )
    _check_values(lexicon, file)
    return lexicon.unique().sort("value", "term")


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
