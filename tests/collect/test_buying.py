"""What is asked for and bought, once and within the cap."""

import sqlite3
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collecting import exported
from doings.corpus.collect.estimate import worst_case
from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.searches import search_for
from doings.errors import InputError
from doings.settings.collect import CollectSettings
from doings.settings.loading import load_settings


def test_only_timelines_that_can_pass_the_filter_are_bought(x, collect):
    funnel = collect(require_profile=True)
    assert x.timelines_asked() == {"1", "6"}
    assert {reason: n for (stage, reason), n in funnel.items() if stage == "timelines"} == {
        "read": 6,
        "empty_profile": 1,
        "protected": 2,
        "too_few_posts": 1,
        "deleted_or_suspended": 1,
        "kept": 1,
    }
    assert x.billed == pytest.approx((6 + 250) * 0.005 + 5 * 0.01) == collect.ledger.spent / 1e6


def test_a_second_run_buys_nothing_and_needs_no_token(x, collect, monkeypatch):
    first, asked = collect(), len(x.requests)
    monkeypatch.delenv("X_BEARER_TOKEN")
    assert collect() == first
    assert len(x.requests) == asked


def test_rising_caps_are_each_kept_and_end_in_the_same_posts(x, collect, tmp_path):
    for cap in (0, 0.04, 0.06, 0.3, 0.3, 0.77, 1.2):
        collect(max_usd=cap)
        assert x.billed <= cap + 1e-9
    assert x.billed > 1.15
    collect()
    assert len(set(x.sold)) == len(x.sold)
    assert len(exported(collect.ledger, tmp_path)) == 250 + 40 + 4


def test_a_collection_without_posts_is_explained(collect, tmp_path):
    collect(max_usd=0)
    with pytest.raises(InputError, match="gave no posts"):
        exported(collect.ledger, tmp_path)


def test_a_small_cap_is_not_spent_on_searching_alone(x, collect):
    funnel = collect([search_for(["thought"] * n) for n in range(1, 30)], max_usd=3)
    assert funnel["timelines", "kept"] >= 1
    assert funnel["search", "spending_cap"] > 20


def test_a_second_collector_waits_and_buys_nothing_twice(x, collect, caplog):
    second = threading.Thread(target=collect)
    waiting = threading.Event()
    caplog.handler.addFilter(lambda record: "Another coll" not in record.msg or waiting.set())

    def start_second(handler):
        second.start()
        waiting.wait(30)
        handler.send(*handler.sell())

    x.faults = {3: start_second}
    collect()
    second.join()
    assert waiting.is_set()
    assert len(set(x.sold)) == len(x.sold)


def test_the_archive_is_searched_from_its_start_once_a_second(collect, slept):
    assert collect(search="all")["search", "kept"] == 1
    assert slept == [1]


def test_the_cap_is_required():
    with pytest.raises(InputError, match=r"`collect\.max_usd` is required"):
        load_settings(overrides={"collect": {"search": "all"}})


def test_a_later_format_is_refused_and_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "later.sqlite").execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="has format version 2"):
        Ledger(tmp_path / "later.sqlite", max_usd=1)


@given(st.lists(st.text(st.sampled_from('ab"\\()-:#@$ \nOR“”')), max_size=3))
def test_no_text_becomes_an_operator(parts):
    pieces = search_for(["I ran", *parts]).split('"')
    assert "".join(pieces[::2]).split() == ["-is:retweet", "lang:en"]
    assert not any("\\" in phrase for phrase in pieces[1::2])


def test_worst_case():
    rows = dict(worst_case(CollectSettings(max_usd=50), searches=2, spent_usd=20).iter_rows())
    assert rows["without_cap"] == pytest.approx(200 * (0.005 + 0.01 + 16))
    assert rows["most_for_next_run"] == 30
