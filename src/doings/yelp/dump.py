"""Reviews and businesses in each of Yelp's layouts, as a stream of batches."""

import re
from collections.abc import Iterator

import polars as pl

from doings.errors import InputError
from doings.io.columns import BROKEN, Column, locate, match
from doings.io.json_documents import read_head, read_records
from doings.io.json_lines import parse_lines
from doings.io.streams import File
from doings.io.tables import is_json, open_table

_COLUMNS = {
    "review": {
        "business_id": ("business_id",),
        "user_id": ("user_id",),
        "text": ("text", "review_text", "review"),
        "date": ("date", "review_date", "created_at"),
    },
    "business": {
        "business_id": ("business_id",),
        "categories": ("categories", "business_categories"),
    },
}
_SETTINGS = {"review": "yelp_reviews", "business": "yelp_businesses"}
_TYPES = ("review", "business", "user", "tip", "checkin")
_TYPED = re.compile(rf'"type"\s*:\s*"(?:{"|".join(_TYPES)})"')
# Columns that only one of Yelp's tables has. Tips would otherwise pass for reviews.
_SIGNS = {
    "review": Column(["review_id"]),
    "business": Column(_COLUMNS["business"]["categories"]),
    "tip": Column(["compliment_count", "likes"]),
}
_WITH_COMMAS = (
    "Beer, Wine & Spirits",
    "Books, Mags, Music & Video",
    "Used, Vintage & Consignment",
    "Wills, Trusts, & Probates",
)


def read_reviews(file: File, *, encoding: str) -> Iterator[pl.DataFrame]:
    """Batches of `business_id`, `user_id`, `text`, `date` (unparsed) and `BROKEN`."""
    return _read(file, "review", encoding)


def read_businesses(file: File, *, encoding: str) -> pl.DataFrame:
    """Every row's `business_id`, list of `categories` and `BROKEN`."""
    return pl.concat(
        batch.with_columns(split_categories(batch["categories"]))
        for batch in _read(file, "business", encoding)
    )


def split_categories(values: pl.Series) -> pl.Series:
    """Lists of names from JSON lists, Python lists, or text joined by commas or semicolons."""
    if values.dtype == pl.List:
        return values.cast(pl.List(pl.String))
    text, name = pl.first().cast(pl.String), pl.element()
    quoted = text.str.extract_all(r"\"[^\"]*\"|'[^']*'").list.eval(name.str.slice(1).str.head(-1))
    joined = text.str.extract_all(rf"(?i)\s*(?:{'|'.join(_WITH_COMMAS)})|[^,;]+")
    names = pl.when(text.str.contains(r"^\s*\[")).then(quoted).otherwise(joined)
    names = names.list.eval(name.str.strip_chars()).list.filter(name != "")
    return values.to_frame().select(names).to_series()


def _read(file: File, kind: str, encoding: str) -> Iterator[pl.DataFrame]:
    typed = is_json(file) and _TYPED.search(read_head(file, encoding))
    for batch in (_read_typed_records if typed else _read_table)(file, kind, encoding):
        yield batch.select(*_COLUMNS[kind], BROKEN).with_columns(
            pl.col("^.*_id$").str.strip_chars()
        )


def _read_typed_records(file: File, kind: str, encoding: str) -> Iterator[pl.DataFrame]:
    """Releases up to 2017 name each record's type, and the first mixes all types in one file."""
    fields, types = dict.fromkeys(["type", *_COLUMNS[kind]], pl.String), set[str]()
    for block in read_records(file, encoding):
        records = parse_lines(block, fields, file)
        types.update(records["type"].unique())
        yield records.filter(pl.col("type").fill_null(kind) == kind)
    if kind not in types:
        raise _wrong_kind(file, kind, [name for name in _TYPES if name in types])


def _read_table(file: File, kind: str, encoding: str) -> Iterator[pl.DataFrame]:
    remedy = f"Set `{_SETTINGS[kind]}` to Yelp's {kind} file."
    columns = {name: Column(names, remedy=remedy) for name, names in _COLUMNS[kind].items()}
    table = open_table(file, columns, encoding=encoding)
    held = list(match(table.header, _SIGNS))
    # A table of reviews that was joined with their businesses serves as either.
    if len(held) == 1 and held != [kind]:
        raise _wrong_kind(file, kind, held)
    return table.read(locate(table.header, columns, file))


def _wrong_kind(file: File, kind: str, held: list[str]) -> InputError:
    swapped = " If `yelp_reviews` and `yelp_businesses` are swapped, swap them back."
    return InputError(
        f"{file} holds {' and '.join(held)} records, but no {kind} records. Set "
        f"`{_SETTINGS[kind]}` to Yelp's {kind} file.{swapped if set(held) & set(_SETTINGS) else ''}"
    )
