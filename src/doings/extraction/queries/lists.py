"""One table of queries from the lists of events and survey answers."""

from collections.abc import Callable, Mapping, Sequence

import polars as pl

from doings.errors import InputError
from doings.extraction.english.word_lists import verb_checks
from doings.extraction.queries.conjugation import Reworded, reword_answer, reword_event
from doings.funnel import KEPT, account, first_failed, tally
from doings.schemas import QUERIES

MAX_CHARACTERS = 300

_REWORD: dict[str, Callable[[str], Reworded]] = {"events": reword_event, "survey": reword_answer}
_EXAMPLES = {"events": "PersonX buys ___ at the store", "survey": "walked my dog"}
_REASONS = ("too_long", "other_subject", "no_verb", "negated", "modal", "stative", "duplicate")


def build_queries(lists: Mapping[str, Sequence[str]]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """QUERIES from the entries of `events`, `survey` or both, and their funnel."""
    kept, funnels = [], []
    for source, entries in lists.items():
        judged = judge_entries(entries, source)
        verdicts = tally(judged["verdict"], _REASONS)
        if KEPT not in verdicts:
            dropped = ", ".join(f"{count} {reason}" for reason, count in verdicts.items() if count)
            raise InputError(
                f"`{source}` gives no query ({dropped or 'it is empty'}). Each entry must be "
                f'something that a person does, such as "{_EXAMPLES[source]}".'
            )
        kept.append(judged.filter(verdict=KEPT).select("query", source=pl.lit(source)))
        funnels.append(account(source, "entries", verdicts))
    listed = pl.concat(kept)
    queries = listed.unique("query", keep="first").sort("query").cast(QUERIES)
    merged = {"duplicate": listed.height - queries.height, KEPT: queries.height}
    return queries, pl.concat([*funnels, account("queries", "queries", merged)])


def describe_unused(answers: Sequence[str]) -> str | None:
    """Which survey answers give no query, so that their writer can reword them."""
    unused = judge_entries(answers, "survey").filter(~pl.col("verdict").is_in([KEPT, "duplicate"]))
    if unused.is_empty():
        return None
    shown = ", ".join(f'"{entry[:40]}" ({verdict})' for entry, _, verdict in unused.head(5).rows())
    return (
        f"{unused.height} of the {len(answers)} answers in `survey` name no activity and are left "
        f'out, such as {shown}. Start each with a verb of doing, as in "{_EXAMPLES["survey"]}".'
    )


def judge_entries(entries: Sequence[str], source: str) -> pl.DataFrame:
    """Each entry's `query` and `verdict`. An entry that is there several times is judged once."""
    rows = []
    for entry in dict.fromkeys(entries):
        too_long = len(entry) > MAX_CHARACTERS
        reworded = Reworded(problem="too_long") if too_long else _REWORD[source](entry)
        rows.append((entry, reworded.query, f"{reworded.verb} {reworded.rest}", reworded.problem))
    schema = dict.fromkeys(("entry", "query", "phrase", "problem"), pl.String)
    checks = {**verb_checks(pl.col("phrase")), "duplicate": ~pl.col("query").is_first_distinct()}
    verdict = pl.coalesce("problem", first_failed(checks))
    return (
        pl.DataFrame({"entry": entries}, schema={"entry": pl.String})
        .join(pl.DataFrame(rows, schema=schema, orient="row"), "entry", maintain_order="left")
        .select(
            "entry",
            "query",
            verdict=pl.when(pl.col("entry").is_first_distinct())
            .then(verdict)
            .otherwise(pl.lit("duplicate")),
        )
    )
