from datetime import UTC, datetime
from pathlib import Path

import polars as pl
import pytest

from doings import parts
from doings.errors import InputError
from doings.extraction.selection import check_yield, select_activities
from doings.funnel import account, counts_of
from doings.schemas import ACTIVITIES
from doings.settings.definition import Settings
from doings.settings.stages import ExtractSettings
from studies import Study

DATA = Path(__file__).parent / "data"


def phrases(*rows):
    """From (user, day or None, query or None)."""
    times = [day and datetime(2024, 1, day, tzinfo=UTC) for _, day, _ in rows]
    full = [
        (f"{user}{day}", user, query, "", "", time, 0, "i", "past", 1.0)
        for (user, day, query), time in zip(rows, times, strict=True)
    ]
    return pl.LazyFrame(full, schema=ACTIVITIES, orient="row")


SHARDS = [
    phrases(("a", 1, "I ran"), ("a", 4, "I ran"), ("c", 2, None), ("c", None, "I ran")),
    phrases(),
    phrases(("b", 1, "I swam"), ("b", 3, "I ran")),
]


@pytest.mark.parametrize(
    ("match", "hits", "expected"),
    [
        ("queries", None, ["a1", "a4", "b1", "b3", "cNone"]),
        ("any", None, ["a1", "a4", "b1", "b3", "c2", "cNone"]),
        ("queries", 2, ["a4", "b1", "b3"]),
        ("any", 1, ["a4", "b1", "c2"]),
    ],
)
@pytest.mark.parametrize("part_rows", [1, 2, 100])
def test_selection(match, hits, expected, part_rows, monkeypatch):
    monkeypatch.setattr(parts, "PART_ROWS", part_rows)
    selected = pl.concat(
        select_activities(pl.concat(SHARDS), ExtractSettings(match=match, hits_per_query=hits))
    )
    assert selected["post_id"].to_list() == expected


def test_ties_do_not_depend_on_the_shards():
    rows = [(user, 1, "I ran") for user in "abcdefgh"]
    whole, halves = (
        pl.concat(select_activities(pl.concat(shards), ExtractSettings(hits_per_query=3)))
        for shards in ([phrases(*rows)], [phrases(*rows[1::2]), phrases(*rows[::2])])
    )
    assert whole.height == 3
    assert whole.equals(halves)


def funnel(all_phrases, matches):
    return pl.concat(
        [account("phrases", "phrases", all_phrases), account("activities", "phrases", matches)]
    )


@pytest.mark.parametrize(
    ("all_phrases", "message"),
    [({}, "None of them has"), ({"wish": 2}, r"\(2 wish\)"), ({"kept": 5}, "match=any.*all 5")],
)
def test_no_activity_is_an_error_that_names_the_cause(all_phrases, message):
    with pytest.raises(InputError, match=f"No valid activity.*{message}"):
        check_yield(funnel(all_phrases, {}), match="queries")


def test_only_few_matches_point_to_match_any(caplog):
    check_yield(funnel({"kept": 90}, {}), match="any")
    check_yield(funnel({"kept": 9000}, {"kept": 900}), match="queries")
    assert not caplog.text
    check_yield(funnel({"kept": 90}, {"kept": 9}), match="queries")
    assert "match=any" in caplog.text


@pytest.mark.workflow
def test_workflow_from_lists_and_posts_to_activities(study: Study):
    lists = {"events": str(DATA / "events.csv"), "survey": str(DATA / "survey.txt")}
    study.configure(posts=str(DATA / "posts.csv"), shards=2, extraction="paper", **lists)
    assert "match=any" in study.run("results/activities.parquet")
    expected = pl.read_csv(DATA / "posts.csv").drop_nulls("expected")
    activities = study.table("activities.parquet")
    assert activities.schema == ACTIVITIES
    assert dict(activities["post_id", "infinitive"].rows()) == dict(
        expected["post_id", "expected"].rows()
    )
    assert study.table("queries.parquet").height == 19
    found, selected = (
        counts_of(study.table("funnels/activities.tsv"), stage)
        for stage in ("phrases", "activities")
    )
    assert (found["wish"], selected["kept"]) == (3, expected.height)
    assert found["kept"] == selected["read"] == selected["no_query"] + selected["kept"]


@pytest.mark.parametrize(
    ("settings", "match"),
    [
        ({}, "queries"),
        ({"posts": "a.csv"}, "any"),
        ({"posts": "a.csv", "survey": "b.txt"}, "queries"),
        ({"posts": "a.csv", "events": "b.csv", "match": "any"}, "any"),
        ({"posts": "a.csv", "collect": {"max_usd": 1}}, "queries"),
    ],
)
def test_queries_select_only_where_they_were_asked_for(settings, match):
    assert Settings(**settings).match == match


@pytest.mark.workflow
def test_workflow_stops_plainly_without_an_activity(study: Study):
    (study.folder / "posts.csv").write_text("author,text\nann,I wish I went to the gym\n")
    printed = study.configure(posts="posts.csv").fails("results/activities.parquet")
    assert "No valid activity was found" in printed
