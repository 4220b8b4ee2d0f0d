"""Reading the lists of events and survey answers, and making one table of queries from them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.extraction.english.word_lists import verb_checks
from doings.extraction.queries.conjugation import Reworded, reword_answer, reword_event
from doings.funnel import KEPT, account, first_failed, tally
from doings.io.columns import HEADER_ROWS, Column, plain_name
from doings.io.downloads import Download
from doings.io.streams import File, extension, members, read_lines
from doings.io.tables import WORKBOOKS, read_table
from doings.schemas import QUERIES

EVENT2MIND = Download(
    "https://uwnlp.github.io/event2mind/data/event2mind.zip",
    "07dcd0a1278b474ffbe29eff309ff8e0c512521022e2623cbecd417402802a2e",
)
BUNDLED_EVENTS = Path(__file__).parent / "data" / "events.txt"
BUNDLED_SURVEY = Path(__file__).parent / "data" / "survey.txt"

MAX_CHARACTERS = 300

_REWORD: dict[str, Callable[[str], Reworded]] = {"events": reword_event, "survey": reword_answer}
_EXAMPLES = {"events": "PersonX buys ___ at the store", "survey": "walked my dog"}
_REASONS = ("too_long", "other_subject", "no_verb", "negated", "modal", "stative", "duplicate")
_EVENT = Column(("event", "events"), remedy="Name the column that holds the events `Event`.")
_ANSWER = Column(("activity", "activities", "answer", "response"))


def read_events(files: Sequence[Path], *, encoding: str = "utf-8") -> list[str]:
    """The `Event` column of tables, also inside a zip, or the lines of a list without a header."""
    events = []
    for file in _unzipped(files):
        lines = [] if _is_binary(file) else _read_list(file, encoding)
        if lines and plain_name(lines[0]).startswith("personx"):
            events += lines
        else:
            events += _read_column(file, _EVENT, encoding)
    return events


def read_survey(files: Sequence[Path], *, encoding: str = "utf-8") -> list[str]:
    """One answer a line, or a table's `activity` column."""
    answers = []
    for file in _unzipped(files):
        lines = [] if _is_binary(file) else _read_list(file, encoding)
        if _is_binary(file) or (extension(file) in (".csv", ".tsv") and _has_header(lines)):
            answers += _read_column(file, _ANSWER, encoding)
        else:
            answers += lines
    return answers


def bundled_lists() -> dict[str, list[str]]:
    return {"events": read_events([BUNDLED_EVENTS]), "survey": read_survey([BUNDLED_SURVEY])}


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
        f"{unused.height} of the {len(answers)} answers in `survey` name no deed and are left out, "
        f'such as {shown}. Start each with a verb of doing, as in "{_EXAMPLES["survey"]}".'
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


def _unzipped(files: Sequence[Path]) -> Iterator[File]:
    for file in files:
        if file.suffix.lower() != ".zip":
            yield file
            continue
        for member in members(file):
            name = member.name.lower()
            is_litter = name.startswith(("readme", "license"))
            if name.endswith((".csv", ".tsv", ".txt")) and not is_litter:
                yield member


def _is_binary(file: File) -> bool:
    return extension(file) in {*WORKBOOKS, ".parquet"}


def _has_header(lines: list[str]) -> bool:
    cells = re.split(r"[,;|\t]", ",".join(lines[:HEADER_ROWS]))
    return any(plain_name(cell) in _ANSWER.names for cell in cells)


def _read_list(file: File, encoding: str) -> list[str]:
    lines = (line.strip() for line in read_lines(file, encoding=encoding))
    return [line for line in lines if plain_name(line) and not line.startswith("#")]


def _read_column(file: File, column: Column, encoding: str) -> list[str]:
    name = column.names[0]
    return read_table(file, {name: column}, encoding=encoding)[name].drop_nulls().to_list()
