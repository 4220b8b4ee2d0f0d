import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doings.errors import InputError
from doings.extraction.english import verbs
from doings.extraction.matching import Matcher
from doings.extraction.queries.lists import (
    build_queries,
    describe_unused,
    judge_entries,
)
from doings.extraction.queries.notation import literal_parts
from doings.extraction.queries.sources import bundled_lists, read_events, read_survey

EVENTS = {
    "PersonX teaches PersonX's son": "I taught my son",
    "PersonX buys ___ at the store": "I bought ___ at the store",
    "PersonX takes PersonY to dinner": "I took ___ to dinner",
    "PersonX borrows PersonY's car": "I borrowed ___'s car",
    "PersonX gives PersonY ___": "I gave ___",
    "PersonX takes the dog with PersonX": "I took the dog with me",
    "PersonX cuts himself": "I cut myself",
    "PersonX raises one 's ___": "I raised my ___",
    "PersonX shines PersonX’s shoes": "I shined my shoes",
    "PersonX founds a company": "I founded a company",
    "PersonX falls asleep": "I fell asleep",
    "PersonX lies down": "I lay down",
    "PersonX left the party": "I left the party",
    "PersonX finally gets ___": "I finally got ___",
    "PersonX goes home and takes a nap": "I went home and took a nap",
    "PersonX buys gum and drinks": "I bought gum and drinks",
    "PersonX has lunch": "I had lunch",
    "It is Christmas morning": "other_subject",
    "PersonX's car breaks down": "other_subject",
    "PersonX allergic to bees": "no_verb",
    "PersonX never thought": "negated",
    "PersonX does n't make the cut": "negated",
    "PersonX almost hits ___": "negated",
    "PersonX eats nothing": "negated",
    "PersonX would like ___": "modal",
    "PersonX always wanted ___": "modal",
    "PersonX has to go home": "modal",
    "PersonX decides to compromise": "modal",
    "PersonX is home alone": "stative",
    "PersonX loves the water": "stative",
    "PersonX has a headache": "stative",
    "PersonX buys " + "very " * 99: "too_long",
}
ANSWERS = {
    "Walked my dog": "I walked my dog",
    "going for a run": "I went for a run",
    "I made dinner.": "I made dinner",
    "bake a cake": "I baked a cake",
    "to play tennis": "I played tennis",
    "2. Watches TV!": "I watched tv",
    "• grocery shopping": "I went grocery shopping",
    "I’ve eaten sushi": "I ate sushi",
    "ive been to the dentist": "I went to the dentist",
    "I was mowing the lawn": "I mowed the lawn",
    "Yesterday we went hiking": "I went hiking",
    "finally cleaned your room": "I cleaned my room",
    "fly a kite": "I flew a kite",
    "found my keys": "I found my keys",
    "saw a doctor": "I saw a doctor",
    "cooking and cleaning": "I cooked and cleaned",
    "binge-watching a series": "I binge-watched a series",
    "texting friends": "I texted friends",
    "had fried rice": "I had fried rice",
    "yoga": "no_verb",
    "didn't sleep": "negated",
    "was sick": "stative",
}


@pytest.mark.parametrize(("source", "expected"), [("events", EVENTS), ("survey", ANSWERS)])
def test_entries_become_queries_or_are_dropped_for_a_reason(source, expected):
    judged = judge_entries(list(expected), source).rows()
    assert {entry: query if why == "kept" else why for entry, query, why in judged} == expected


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("fell", "fall"),
        ("learnt", "learn"),
        ("installed", "install"),
        ("re-read", "re-read"),
        ("snapchatted", "snapchat"),
        ("ubered", "uber"),
        ("need", None),
        ("could", None),
        ("rent", None),
        ("indeed", None),
    ],
)
def test_base_of_past(word, base):
    assert verbs.base_of_past(word) == base


def test_funnel_counts_each_list_and_their_overlap():
    events = ["PersonX walks PersonX's dog"] * 2 + ["It rains", "PersonX sings"]
    queries, funnel = build_queries({"events": events, "survey": ["walk my dog", "swam"]})
    assert queries.rows() == [
        ("I sang", "events"),
        ("I swam", "survey"),
        ("I walked my dog", "events"),
    ]
    counts = {(stage, reason): count for stage, _, reason, count in funnel.rows() if count}
    assert counts == {
        ("events", "read"): 4,
        ("events", "other_subject"): 1,
        ("events", "duplicate"): 1,
        ("events", "kept"): 2,
        ("survey", "read"): 2,
        ("survey", "kept"): 2,
        ("queries", "read"): 4,
        ("queries", "duplicate"): 1,
        ("queries", "kept"): 3,
    }


def test_every_bundled_entry_gives_a_query():
    for source, entries in bundled_lists().items():
        assert judge_entries(entries, source)["verdict"].unique().to_list() == ["kept"]


@pytest.mark.parametrize(("answers", "cause"), [([], "it is empty"), (["yoga"], "1 no_verb")])
def test_a_list_without_a_query_is_an_error(answers, cause):
    with pytest.raises(InputError, match=f"`survey` gives no query \\({cause}\\)"):
        build_queries({"survey": answers})


def test_unused_answers_are_named():
    assert describe_unused(["swam", "swam"]) is None
    assert '"yoga" (no_verb)' in describe_unused(["swam", "yoga"])


def test_events_come_from_every_table_of_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "events.zip", "w") as archive:
        archive.writestr("README.md", "About")
        archive.writestr("__MACOSX/._dev.csv", "\0")
        archive.writestr("dev.csv", 'Source,Event,Xintent\nblog,PersonX sings,"[""a"", ""b""]"\n')
        archive.writestr("train.csv", "source;EVENT\r\nblog;PersonX swims\r\n")
    assert read_events([tmp_path / "events.zip"]) == ["PersonX sings", "PersonX swims"]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [("a.zip", "cut off", "not a whole zip"), ("a.csv", "x,y\n1,2\n", "no `event` column")],
)
def test_unusable_events_file(tmp_path, name, content, problem):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=problem):
        read_events([tmp_path / name])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "\ufeff# Mine\r\nswam\r\n\r\n  ate, then left \r\n"),
        ("table.csv", 'Wave 1\nid,Activity\n1,swam\n2,"ate, then left"\n'),
    ],
)
def test_survey_as_lines_or_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8", newline="")
    assert read_survey([tmp_path / name]) == ["swam", "ate, then left"]


def test_literal_parts():
    assert literal_parts("I put ___ in ___'s bag") == ["I put", "in", "bag"]


WORDS = [
    "PersonX",
    "PersonY's",
    "___",
    "finally",
    "buys",
    "going",
    "and",
    "not",
    "I",
    "'s",
    "(",
    "é",
]


@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5).map(" ".join)))
def test_any_entry_gets_a_verdict_and_any_query_can_be_matched(entries):
    for source, prefix in (("events", "PersonX "), ("survey", "")):
        judged = judge_entries([prefix + entry for entry in entries], source)
        assert judged["verdict"].count() == len(entries)
        queries = judged.filter(verdict="kept")["query"]
        assert queries.str.starts_with("I ").all()
        Matcher(queries)
