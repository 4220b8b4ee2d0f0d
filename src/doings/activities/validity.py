"""Whether the author says that they did it."""

import polars as pl

from doings.funnel import first_failed
from doings.queries.deeds import DENYING, not_a_deed
from doings.queries.patterns import as_typed

_CHECKS = {
    "quoted": pl.col("before").str.contains(as_typed(r'(?:["“]|\bRT @\w+: )$')),
    "unreal": pl.col("before").str.contains(as_typed(r"\b(?:wish|if|unless|dreamt|should) $")),
    "denial": pl.col("adverbs").str.contains(DENYING),
    **not_a_deed(pl.col("verb") + pl.col("rest")),
}
REASONS = tuple(_CHECKS)


def judge(occurrences: pl.DataFrame) -> pl.DataFrame:
    return occurrences.with_columns(first_failed(_CHECKS))
