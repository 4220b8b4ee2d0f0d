"""Whether the author says that they did it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from doings.extraction.english.word_lists import is_mental, verb_checks
from doings.extraction.text_buffer import TextBuffer
from doings.extraction.validity import denials, fictions, fragments, moods, voices
from doings.extraction.validity.cues import Context, Cue, where
from doings.funnel import KEPT, first_failed


@dataclass(frozen=True)
class Validity:
    """Reasons to refuse a phrase: cheap `checks` on its own words, then `cues` around it."""

    checks: Mapping[str, pl.Expr]
    cues: Mapping[str, Cue]

    @property
    def reasons(self) -> list[str]:
        return [*self.checks, *self.cues]

    def judge(self, phrases: pl.DataFrame, buffer: TextBuffer) -> pl.DataFrame:
        """Add `phrase`, from the base verb on, and `verdict`: the first reason, or `kept`."""
        judged = phrases.with_columns(phrase=pl.col("verb") + pl.col("rest"))
        verdicts = judged.select(first_failed(self.checks)).to_series()
        undecided = (verdicts == KEPT).arg_true()
        context, subset = Context(judged[undecided], buffer), np.arange(len(undecided))
        held = [cue.holds(context, subset) for cue in self.cues.values()]
        first = np.argmax([*held, np.ones(len(undecided), bool)], axis=0)
        in_context = pl.Series([*self.cues, KEPT]).gather(first)
        return judged.with_columns(verdicts.scatter(undecided, in_context))


_VERB_CHECKS = verb_checks(pl.col("phrase"))
_CUES = {
    "quoted": voices.is_quoted() | voices.is_title(),
    "dream": fictions.is_dreamt(),
    "pretence": fictions.is_pretended(),
    "wish": moods.is_wish(),
    "condition": moods.is_condition(),
    "question": moods.is_question(),
    "future": moods.is_future(),
    "habit": moods.is_habit(),
    "denial": denials.is_denied() | denials.is_retracted(),
    "doubt": denials.is_doubted(),
    "hearsay": voices.is_hearsay(),
    "fragment": fragments.is_fragment(),
}

OF_PHRASES = Validity(_VERB_CHECKS, _CUES)
# The classifier takes the place of the lists that look at a verb's object.
OF_CLAUSES = Validity(
    {
        "negated": _VERB_CHECKS["negated"]
        | pl.col("adverbs").str.contains(r"(?:[dsve]n'?t|not) ")
        & ~pl.col("adverbs").str.contains("not only"),
        "stative": is_mental(pl.col("phrase")),
    },
    {
        **_CUES,
        "struck_out": voices.is_struck_out(),
        "automated": voices.is_automated(),
        "no_activity": where(~pl.col("accepted")),
    },
)
