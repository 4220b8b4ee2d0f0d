"""Whether the author says that they did it."""

import polars as pl

from doings.activities import fictions, fragments, moods, voices
from doings.funnel import KEPT, first_failed
from doings.queries.deeds import not_a_deed

_OF_THE_VERB = not_a_deed(pl.col("verb") + pl.col("rest"))
_OF_THE_CONTEXT = {
    "quoted": voices.is_quoted() | voices.is_title(),
    "dream": fictions.is_dreamt(),
    "pretence": fictions.is_pretended(),
    "wish": moods.is_wish(),
    "condition": moods.is_condition(),
    "question": moods.is_question(),
    "future": moods.is_future(),
    "habit": moods.is_habit(),
    "denial": moods.is_denied() | moods.is_retracted(),
    "doubt": moods.is_doubted(),
    "hearsay": voices.is_hearsay(),
    "fragment": fragments.is_fragment(),
}
REASONS = (*_OF_THE_VERB, *_OF_THE_CONTEXT)


def judge(occurrences: pl.DataFrame) -> pl.DataFrame:
    """Add `verdict`: the first of `REASONS` that applies, or `kept`."""
    verdicts = occurrences.select(first_failed(_OF_THE_VERB)).to_series()
    deeds = (verdicts == KEPT).arg_true()
    in_context = occurrences[deeds].select(first_failed(_OF_THE_CONTEXT)).to_series()
    return occurrences.with_columns(verdicts.scatter(deeds, in_context))
