"""Cues: tests on the text around an occurrence, which combine with `&`, `|` and `~`.

`a & b` tries `b` only where `a` holds, so the rarer or cheaper cue comes first. Patterns are
written as `as_typed` reads them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from doings.extraction.english.patterns import as_typed
from doings.extraction.text_buffer import Page

# How many bytes of the sentences before and after are read at most.
EARLIER_REACH = 3000
NEXT_REACH = 100
LATER_REACH = 3000


@dataclass(frozen=True)
class Scene:
    """Occurrences, as `find_occurrences` gives them, and the page that they are on."""

    occurrences: pl.DataFrame
    page: Page

    def column(self, name: str, among: np.ndarray) -> pl.Series:
        column = self.occurrences[name]
        return column if len(among) == len(column) else column.gather(among)

    def numbers(self, name: str, among: np.ndarray) -> np.ndarray:
        return self.occurrences[name].to_numpy()[among]


@dataclass(frozen=True)
class Cue:
    test: Callable[[Scene, np.ndarray], np.ndarray]

    def holds(self, scene: Scene, among: np.ndarray) -> np.ndarray:
        """Whether it holds, for each of the occurrences numbered in `among`."""
        return self.test(scene, among) if len(among) else np.zeros(0, bool)

    def __and__(self, other: "Cue") -> "Cue":
        def both(scene: Scene, among: np.ndarray) -> np.ndarray:
            held = self.holds(scene, among).copy()
            held[held] = other.holds(scene, among[held])
            return held

        return Cue(both)

    def __or__(self, other: "Cue") -> "Cue":
        return Cue(lambda scene, among: self.holds(scene, among) | other.holds(scene, among))

    def __invert__(self) -> "Cue":
        return Cue(lambda scene, among: ~self.holds(scene, among))


def lead(pattern: str) -> Cue:
    """In the sentence before the pronoun. `$` ties a pattern to the pronoun."""
    return _in_column("lead", pattern)


def adverbs(pattern: str) -> Cue:
    """Between the pronoun and its verb."""
    return _in_column("adverbs", rf"\b{pattern}\b")


def rest(pattern: str) -> Cue:
    """In the sentence after the verb."""
    return _in_column("rest", pattern)


def verb_is(verbs: str) -> Cue:
    return where(pl.col("verb").is_in(verbs.split()))


def where(condition: pl.Expr) -> Cue:
    return Cue(lambda scene, among: scene.occurrences.select(condition)[:, 0].to_numpy()[among])


def earlier(pattern: str) -> Cue:
    """In the post before the pronoun."""
    return _in_stretch(Page.behind, "pronoun", EARLIER_REACH, pattern)


def later(pattern: str) -> Cue:
    """In the post from the pronoun on."""
    return _in_stretch(Page.ahead, "pronoun", LATER_REACH, pattern)


def then(pattern: str) -> Cue:
    """Right at the sentence's closing punctuation."""
    return _in_stretch(Page.ahead, "end", NEXT_REACH, f"^{pattern}")


def in_post(pattern: str) -> Cue:
    """Anywhere in the post: a quick way to rule out most occurrences."""

    def test(scene: Scene, among: np.ndarray) -> np.ndarray:
        return _search(scene.page.texts, pattern)[scene.numbers("row", among)]

    return Cue(test)


def _in_column(name: str, pattern: str) -> Cue:
    return Cue(lambda scene, among: _search(scene.column(name, among), pattern))


def _in_stretch(take: Callable[..., pl.Series], offset: str, reach: int, pattern: str) -> Cue:
    def test(scene: Scene, among: np.ndarray) -> np.ndarray:
        rows, offsets = scene.numbers("row", among), scene.numbers(offset, among)
        return _search(take(scene.page, rows, offsets, reach), pattern)

    return Cue(test)


def _search(texts: pl.Series, pattern: str) -> np.ndarray:
    return texts.str.contains(as_typed(pattern)).to_numpy()
