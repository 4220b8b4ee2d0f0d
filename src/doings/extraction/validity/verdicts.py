"""Whether the author says that they did it."""

import numpy as np
import polars as pl

from doings.extraction.english.word_lists import verb_checks
from doings.extraction.text_buffer import TextBuffer
from doings.extraction.validity import denials, fictions, fragments, moods, voices
from doings.extraction.validity.cues import Context
from doings.funnel import KEPT, first_failed

_VERB_CHECKS = verb_checks(pl.col("phrase"))
_CONTEXT_CUES = {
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
REASONS = (*_VERB_CHECKS, *_CONTEXT_CUES)


def judge(phrases: pl.DataFrame, buffer: TextBuffer) -> pl.DataFrame:
    """Add `phrase`, from the base verb on, and `verdict`: the first of `REASONS`, or `kept`."""
    judged = phrases.with_columns(phrase=pl.col("verb") + pl.col("rest"))
    verdicts = judged.select(first_failed(_VERB_CHECKS)).to_series()
    undecided = (verdicts == KEPT).arg_true()
    context, subset = Context(judged[undecided], buffer), np.arange(len(undecided))
    held = [cue.holds(context, subset) for cue in _CONTEXT_CUES.values()]
    first = np.argmax([*held, np.ones(len(undecided), bool)], axis=0)
    in_context = pl.Series([*_CONTEXT_CUES, KEPT]).gather(first)
    return judged.with_columns(verdicts.scatter(undecided, in_context))
