"""Whether the author says that they did it."""

import numpy as np
import polars as pl

from doings.extraction.english.word_lists import not_a_deed
from doings.extraction.text_buffer import Page
from doings.extraction.validity import denials, fictions, fragments, moods, voices
from doings.extraction.validity.cues import Scene
from doings.funnel import KEPT, first_failed

_OF_THE_VERB = not_a_deed(pl.col("phrase"))
_OF_THE_CONTEXT = {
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
REASONS = (*_OF_THE_VERB, *_OF_THE_CONTEXT)


def judge(occurrences: pl.DataFrame, page: Page) -> pl.DataFrame:
    """Add `phrase`, from the base verb on, and `verdict`: the first of `REASONS`, or `kept`."""
    judged = occurrences.with_columns(phrase=pl.col("verb") + pl.col("rest"))
    verdicts = judged.select(first_failed(_OF_THE_VERB)).to_series()
    deeds = (verdicts == KEPT).arg_true()
    scene, everywhere = Scene(judged[deeds], page), np.arange(len(deeds))
    held = [cue.holds(scene, everywhere) for cue in _OF_THE_CONTEXT.values()]
    first = np.argmax([*held, np.ones(len(deeds), bool)], axis=0)
    in_context = pl.Series([*_OF_THE_CONTEXT, KEPT]).gather(first)
    return judged.with_columns(verdicts.scatter(deeds, in_context))
