"""Cues: tests on the text around a phrase, which combine with `&`, `|` and `~`.

`a & b` tries `b` only where `a` holds, so the rarer or cheaper cue comes first. Patterns are
written as `as_typed` reads them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from doings.extraction.english.patterns import as_typed
from doings.extraction.text_buffer import TextBuffer

# How many bytes of the sentences before and after are read at most.
EARLIER_REACH = 3000
NEXT_REACH = 100
LATER_REACH = 3000


@dataclass(frozen=True)
class Context:
    """Phrases, as `find_phrases` or `find_clauses` gives them, and the text of their posts."""

    phrases: pl.DataFrame
    buffer: TextBuffer

    def column(self, name: str, subset: np.ndarray) -> pl.Series:
        column = self.phrases[name]
        return column if len(subset) == len(column) else column.gather(subset)

    def numbers(self, name: str, subset: np.ndarray) -> np.ndarray:
        return self.phrases[name].to_numpy()[subset]


@dataclass(frozen=True)
class Cue:
    test: Callable[[Context, np.ndarray], np.ndarray]

    def holds(self, context: Context, subset: np.ndarray) -> np.ndarray:
        """Whether it holds for each of the phrases numbered in `subset`: bool, (len(subset),)."""
        return self.test(context, subset) if len(subset) else np.zeros(0, bool)

    def __and__(self, other: "Cue") -> "Cue":
        def both(context: Context, subset: np.ndarray) -> np.ndarray:
            held = self.holds(context, subset).copy()
            held[held] = other.holds(context, subset[held])
            return held

        return Cue(both)

    def __or__(self, other: "Cue") -> "Cue":
        return Cue(lambda *given: self.holds(*given) | other.holds(*given))

    def __invert__(self) -> "Cue":
        return Cue(lambda *given: ~self.holds(*given))


def lead(pattern: str) -> Cue:
    """In the sentence before the subject. `$` ties a pattern to the subject."""
    return _in_column("lead", pattern)


def adverbs(pattern: str) -> Cue:
    """Between the subject and its verb."""
    return _in_column("adverbs", rf"\b{pattern}\b")


def rest(pattern: str) -> Cue:
    """In the sentence after the verb."""
    return _in_column("rest", pattern)


def verb_is(verbs: str) -> Cue:
    return where(pl.col("verb").is_in(verbs.split()))


def where(condition: pl.Expr) -> Cue:
    return Cue(lambda context, subset: context.phrases.select(condition)[:, 0].to_numpy()[subset])


def earlier(pattern: str) -> Cue:
    """In the post before the subject."""
    return _in_slice(TextBuffer.behind, "anchor", EARLIER_REACH, pattern)


def later(pattern: str) -> Cue:
    """In the post from the subject on."""
    return _in_slice(TextBuffer.ahead, "anchor", LATER_REACH, pattern)


def then(pattern: str) -> Cue:
    """Right at the sentence's closing punctuation."""
    return _in_slice(TextBuffer.ahead, "end", NEXT_REACH, f"^{pattern}")


def in_post(pattern: str) -> Cue:
    """Anywhere in the post: a quick way to rule out most phrases."""

    def test(context: Context, subset: np.ndarray) -> np.ndarray:
        return _search(context.buffer.texts, pattern)[context.numbers("row", subset)]

    return Cue(test)


def _in_column(name: str, pattern: str) -> Cue:
    return Cue(lambda context, subset: _search(context.column(name, subset), pattern))


def _in_slice(take: Callable[..., pl.Series], offset: str, reach: int, pattern: str) -> Cue:
    def test(context: Context, subset: np.ndarray) -> np.ndarray:
        rows, offsets = context.numbers("row", subset), context.numbers(offset, subset)
        return _search(take(context.buffer, rows, offsets, reach), pattern)

    return Cue(test)


def _search(texts: pl.Series, pattern: str) -> np.ndarray:
    return texts.str.contains(as_typed(pattern)).to_numpy()
