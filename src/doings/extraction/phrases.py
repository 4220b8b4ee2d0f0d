"""The paper's phrases: every "I <past tense>" in a batch of posts, to the end of its sentence.

Posts are not split into sentences. The pronoun is looked up in their bytes, and only where a past
tense follows is the text around it read.
"""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from doings.extraction.english.patterns import as_typed
from doings.extraction.english.verbs import base_of_past
from doings.extraction.english.word_lists import ADVERB
from doings.extraction.sentences import with_sentence
from doings.extraction.text_buffer import TextBuffer

# How many bytes are read at most up to the verb.
OPENING_REACH = 64

_CACHE_BYTES = 2**17
_GAP = r"[ ,*_()~]+"
_WORD = r"[\p{L}0-9]+(?:['-][\p{L}0-9]+)*"
# "I (28F) went", "I, being an idiot, went"
_ASIDE = r" ?[(\[][a-z0-9 ,'/]+[)\]]|,(?: [a-z']+){1,5},"
_OPENING = as_typed(rf"^(?:{_ASIDE})?{_GAP}(?:(?:{ADVERB}|like,|uh+|um+){_GAP})*{_WORD}")


def find_phrases(buffer: TextBuffer) -> pl.DataFrame:
    """One row for each "I <past tense>".

    `row` is its text's. `anchor`, `at` and `after` are the offsets of the "I", of the verb and of
    the verb's end. `head` runs from the subject through the `adverbs` to that `word`, whose base is
    `verb`. `clause` is what follows. `with_sentence` gives the columns that the cues read.
    """
    pronouns = _pronouns(buffer)
    rows = np.searchsorted(buffer.ends, pronouns)
    openings = buffer.ahead(rows, pronouns + 1, OPENING_REACH).str.extract(_OPENING, 0)
    found = pl.DataFrame({"row": rows, "anchor": pronouns, "opening": openings}).join(
        _in_the_past(openings.drop_nulls().unique()), "opening", maintain_order="left"
    )
    after = pl.col("anchor") + 1 + pl.col("opening").str.len_bytes()
    found = found.with_columns(after=after, at=after - pl.col("word").str.len_bytes())
    return with_sentence(found, buffer).with_columns(
        head="I" + pl.col("opening"),
        clause="rest",
        may_be_present=pl.col("word") == pl.col("verb"),
        subject=pl.lit("i"),
        form=pl.lit("past"),
        confidence=pl.lit(None, pl.Float64),
    )


def _pronouns(buffer: TextBuffer) -> np.ndarray:
    """The offsets of each "I" that is a word of its own."""
    found = []
    for start in range(0, len(buffer.bytes), _CACHE_BYTES):
        chunk = buffer.bytes[start : start + _CACHE_BYTES + 1]
        is_i, after = chunk[:-1] | 0x20 == ord("i"), chunk[1:]
        ends_a_word = (after == ord(" ")) | (after == ord(",")) | (after == ord("("))
        found.append(start + np.flatnonzero(is_i & ends_a_word))
    offsets = np.concatenate(found)
    # Of the bytes before it, those of a Latin letter or of a handle say that it ends a word.
    last, before_last = buffer.bytes[offsets - 1], buffer.bytes[np.maximum(offsets - 2, 0)]
    is_accented = (before_last >= 0xC3) & (before_last <= 0xC9)
    is_joined = np.isin(last, list(b"'_")) & _is_letter(before_last)
    return offsets[~(_is_letter(last) | np.isin(last, list(b"@#/")) | is_accented | is_joined)]


def _is_letter(codes: np.ndarray) -> np.ndarray:
    return np.array([bytes([code]).isalnum() for code in range(256)])[codes]


def _in_the_past(openings: pl.Series) -> pl.DataFrame:
    rows = [(opening, *parts) for opening in openings if (parts := _read_opening(opening))]
    schema = dict.fromkeys(("opening", "adverbs", "word", "verb"), pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")


@lru_cache(maxsize=2**17)
def _read_opening(opening: str) -> tuple[str, str, str] | None:
    *adverbs, past = re.findall(r"[^\W_]+(?:['*-]+[^\W_]+)*", opening.lower()) or [""]
    verb = base_of_past(past) if re.fullmatch("[a-z-]+", past) else None
    return (" ".join(adverbs), past, verb) if verb else None
