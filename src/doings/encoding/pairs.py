"""Pairs of phrases whose relatedness people rated, in a train, a dev and a test file."""

import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.io.columns import LINE, Column, Table, match
from doings.io.downloads import Download
from doings.io.files import find_files
from doings.io.numbers import parse_numbers
from doings.io.tables import open_table, read_table

log = logging.getLogger(__name__)

MIN_PAIRS = 10
MAX_PAIRS = 200_000

_SPLIT_NAMES = {
    "train": "train(?:ing)?",
    "dev": "dev(?:elopment)?|val(?:id(?:ation)?)?",
    "test": "test(?:ing)?",
}
_COLUMNS = {
    "first": Column(["phrase1", "activity1", "sentence1", "text1", "phrase_a", "sentence_a"]),
    "second": Column(["phrase2", "activity2", "sentence2", "text2", "phrase_b", "sentence_b"]),
    "rating": Column(["relatedness", "relatedness_score", "rating", "score", "similarity"]),
}

_WILSON_2017 = (
    "https://raw.githubusercontent.com/steve-wilson/activity_prediction/"
    "450e5820e54300b7ca226c92afc8617d5a7d04f1/clustering/DNT/human_activity_phrase_data/"
    "activities-{}-all.sick"
)
WILSON_2017 = {
    split: Download(_WILSON_2017.format(split), sha256)
    for split, sha256 in {
        "train": "18b2713b92a7319334fe3e394743d225703476c318454b23bfaa5c1674fc3391",
        "dev": "f1d688559365eb4a4f4ff35ae9269437a200d033654083ba21698792a4e0858f",
        "test": "61ad76e8b63543c76c1efe3f5abe09a18a66e69194038c2f5727aa423f12d826",
    }.items()
}


def load_pairs(source: str, *, encoding: str) -> pl.DataFrame:
    """`first`, `second`, `rating` and `split`, from a folder or from `wilson2017`."""
    if source == "wilson2017":
        files = {split: each.fetch(setting="pairs") for split, each in WILSON_2017.items()}
        encoding = "utf-8"
    else:
        files = _files_by_split(find_files(source, setting="pairs"), source)
    pairs = _without_overlap(
        pl.concat(
            read_pairs(file, encoding=encoding).with_columns(split=pl.lit(split))
            for split, file in files.items()
        )
    )
    _check_sizes(pairs, files)
    return pairs


def read_pairs(file: Path, *, encoding: str) -> pl.DataFrame:
    """`first`, `second` and `rating`, from a table with or without a header."""
    if len(match(open_table(file, _COLUMNS, encoding=encoding).header, _COLUMNS)) > 1:
        table = read_table(file, _COLUMNS, encoding=encoding)
    else:
        table = _read_headless(open_table(file, _COLUMNS, encoding=encoding, optional=True), file)
    phrases = pl.col("first", "second").str.replace_all(r"\s+", " ").str.strip_chars()
    table = table.with_columns(
        phrases.str.replace_all("’", "'").replace("", None),
        rating=parse_numbers(table["rating"], source=file),
    )
    gaps = table.filter(pl.any_horizontal(pl.col(*_COLUMNS).is_null()))
    if not gaps.is_empty():
        raise InputError(
            f"Line {gaps[LINE][0]} of {file} lacks a phrase or the rating. Complete or remove it."
        )
    return table.select(*_COLUMNS)


def _read_headless(table: Table, file: Path) -> pl.DataFrame:
    """Two phrases and a rating, or Wilson and Mihalcea's four. A title may stand above them."""
    rows = pl.concat(table.read({str(at): at for at in range(len(table.header) + 1)}))
    cells = [pl.when(pl.col(name).is_not_null()).then(int(name) + 1) for name in rows.columns[:-2]]
    rows = rows.with_columns(width=pl.max_horizontal(cells))
    rows = rows.filter((pl.col("width") > 2).cum_sum() > 0)
    width = rows["width"].first()
    # Words in place of the first rating are a header with names that we do not know.
    rated = width in (3, 6) and re.fullmatch(r"[-+−\d\s.,eE]+", rows["2"][0] or "")
    odd = rows.filter(pl.col("width") != width) if rated else rows
    if rows.is_empty() or not odd.is_empty():
        raise InputError(
            f"Line {min(odd[LINE], default=1)} of {file} is not two phrases and then one "
            "rating, or the four of Wilson and Mihalcea. Mend it, or give the file a header "
            "with phrase1, phrase2 and relatedness."
        )
    return rows.select(LINE, first="0", second="1", rating="2" if width == 3 else "3")


def _files_by_split(files: Sequence[Path], source: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for split, names in _SPLIT_NAMES.items():
        word = f"(?<![a-z])(?:{names})(?![a-z])"
        named = [file for file in files if re.search(word, file.name.lower())]
        if len(named) != 1 or named[0] in found.values():
            raise InputError(
                f"`pairs` needs one file of its own with `{split}` in its name, and {source} has "
                f"{', '.join(file.name for file in named) or 'none'}. Give it a folder with "
                "train.tsv, dev.tsv and test.tsv."
            )
        found[split] = named[0]
    return found


def _without_overlap(pairs: pl.DataFrame) -> pl.DataFrame:
    """A pair that is in several files counts only in the last, so that no score is flattered."""
    phrases = pl.col("first", "second").str.to_lowercase()
    pair = pl.struct(low=pl.min_horizontal(phrases), high=pl.max_horizontal(phrases))
    kept = pairs.filter(pl.col("split") == pl.col("split").last().over(pair))
    if len(kept) < len(pairs):
        log.warning("Left out %d pairs that are also in a later split.", len(pairs) - len(kept))
    return kept


def _check_sizes(pairs: pl.DataFrame, files: Mapping[str, Path]) -> None:
    for split, file in files.items():
        ratings = pairs.filter(split=split)["rating"]
        if not MIN_PAIRS <= len(ratings) <= MAX_PAIRS or ratings.n_unique() < 2:
            raise InputError(
                f"{file} has {len(ratings):,} pairs of its own, with {ratings.n_unique()} distinct "
                f"ratings. Give it {MIN_PAIRS} to {MAX_PAIRS:,} pairs whose ratings differ."
            )
