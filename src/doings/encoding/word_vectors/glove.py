"""Word vectors in GloVe's text format: a word and its numbers on each line."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from doings.errors import InputError
from doings.io.archives import members
from doings.io.streams import File, decode, read_blocks

_PAPER_DIMENSIONS = "100d"
_FORMAT = (
    "Set `word_vectors` to a GloVe text file or its zip, with a word and its numbers on each line."
)


def choose_file(files: Sequence[Path]) -> File:
    """The one file of vectors among some files or zips. Of several, that with 100 dimensions."""
    candidates = [member for file in files for member in members(file)]
    papers = [file for file in candidates if _PAPER_DIMENSIONS in re.split(r"[\W_]", file.name)]
    if len(chosen := papers or candidates) != 1:
        raise InputError(
            f"`word_vectors` holds {len(chosen)} files ({', '.join(f.name for f in chosen[:8])}). "
            "Set it to the one that you want, unpacked if it is in a zip."
        )
    return chosen[0]


def read_glove(file: File) -> Iterator[tuple[list[str], np.ndarray]]:
    """Blocks of words and their vectors. A first line of two counts, as in word2vec, is skipped."""
    dimensions = 0
    for block in read_blocks(file, "utf-8"):
        text = pl.col("text")
        lines = (
            pl.DataFrame({"text": decode(block, file, "utf-8").split("\n")})
            .with_row_index("line", block.first_line)
            .with_columns(
                text.str.strip_chars_end(" \t\r").str.replace_all("\t", " ", literal=True)
            )
            .filter(text != "", (pl.col("line") > 1) | ~text.str.contains(r"^\d+ \d+$"))
        )
        if lines.is_empty():
            continue
        fields = lines["text"].str.split(" ")
        dimensions = dimensions or max(2, len(fields[0]) - 1)
        numbers = fields.list.tail(dimensions).cast(pl.List(pl.Float32), strict=False)
        # A word may hold spaces, but then its last part is no number.
        word_end = fields.list.get(-dimensions - 1, null_on_oob=True).cast(pl.Float32, strict=False)
        too_long = (fields.list.len() > dimensions + 1) & word_end.is_not_null()
        finite = numbers.list.eval(pl.element().is_finite()).list.sum()
        bad = (fields.list.len() <= dimensions) | too_long | (finite < dimensions)
        if bad.any():
            raise InputError(
                f"Line {lines['line'].filter(bad)[0]} of {file} is not a word with "
                f"{dimensions} numbers. {_FORMAT}"
            )
        words = fields.list.reverse().list.slice(dimensions).list.reverse().list.join(" ")
        yield words.to_list(), numbers.list.to_array(dimensions).to_numpy()
    if not dimensions:
        raise InputError(f"{file} is empty. {_FORMAT}")
