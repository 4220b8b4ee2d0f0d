import json
import logging
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fake_x
from doings.corpus.collect.authors import AuthorFilter
from doings.corpus.collect.collector import Collector
from doings.corpus.collect.estimate import worst_case
from doings.corpus.collect.export import save_pages
from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.searches import search_for
from doings.errors import InputError
from doings.settings.collect import CollectSettings
from doings.settings.loading import load_settings

GYM = search_for(["I went to the gym"])
USERS = {
    "1": {"description": "runner"},
    "2": {"description": ""},
    "3": {"description": "private", "protected": True},
    "4": {"description": "new here"},
    "6": {"description": "shy", "hidden_since_lookup": True},
}
WRITTEN = {"1": 250, "2": 40, "3": 40, "4": 25, "5": 40, "6": 40}


@pytest.fixture
def x(monkeypatch):
    monkeypatch.setenv("X_BEARER_TOKEN", fake_x.TOKEN)
    posts = [
        {
            "id": f"{author}{number:04d}",
            "author_id": author,
            "created_at": f"2024-01-01T{number // 60:02d}:{number % 60:02d}:00.000Z",
            "text": f"thought {number}" if number else "I went to the gym",
        }
        for author, count in WRITTEN.items()
        for number in range(count)
    ]
    with fake_x.FakeX(posts, USERS) as server:
        yield server


@pytest.fixture(autouse=True)
def slept(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


@pytest.fixture
def collect(x, tmp_path):
    def run(searches=(GYM,), *, max_usd=100, require_profile=False, **options):
        settings = CollectSettings(max_usd=max_usd, **{"api_url": x.url} | options)
        run.ledger = Ledger(tmp_path / "replies.sqlite", max_usd=max_usd)
        authors = EveryHit(None, min_posts=25, require_profile=require_profile)
        funnel = Collector(settings, run.ledger, authors, seed=0).run(searches)
        return {(stage, reason): count for stage, _, reason, count in funnel.iter_rows()}

    return run


class EveryHit(AuthorFilter):
    def candidates(self, pages):
        return [post["author_id"] for page in pages for post in page.get("data", ())]


def exported(ledger, tmp_path):
    save_pages(ledger, tmp_path / "pages.jsonl")
    pages = map(json.loads, (tmp_path / "pages.jsonl").read_text().splitlines())
    return {post["id"] for page in pages for post in page["data"]}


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


def test_passing_faults_lose_nothing(x, collect, slept, tmp_path):
    x.faults = {
        1: fake_x.status(503),
        2: fake_x.rate_limit(100),
        3: fake_x.billed_then_dropped,
        5: fake_x.stall,
        7: fake_x.empty_page,
    }
    funnel = collect(timeout_seconds=0.5)
    assert len(exported(collect.ledger, tmp_path)) == 250 + 40 + 4
    assert funnel["replies", "empty"] == 2  # the other is the hidden timeline
    assert 100 <= sum(slept) <= 110
    assert x.billed < collect.ledger.spent / 1e6


def test_lost_replies_count_towards_the_cap(x, collect):
    x.faults = dict.fromkeys(range(1, 50), fake_x.billed_then_dropped)
    assert collect(max_usd=1)["search", "spending_cap"] == 1
    assert len(x.requests) == 2


@pytest.mark.parametrize(
    ("fault", "requests", "cause"),
    [
        (fake_x.usage_cap, 1, "monthly usage cap"),
        (fake_x.status(402), 1, "Add credit"),
        (fake_x.status(401), 1, "X_BEARER_TOKEN"),
        (fake_x.status(403), 1, "denies"),
        (fake_x.status(500), 6, "keeps failing"),
        (fake_x.rate_limit(-5), 6, "does not clear"),
        (fake_x.status(404), 10, "api_url"),
    ],
)
def test_lasting_faults_stop_the_run_and_cost_nothing(x, collect, fault, requests, cause):
    x.faults = dict.fromkeys(range(1, 50), fault)
    with pytest.raises(InputError, match=cause):
        collect([search_for([f"I ran {n}"]) for n in range(20)])
    assert (len(x.requests), collect.ledger.spent) == (requests, 0)


def test_a_server_that_is_down_costs_nothing(x, collect):
    x.shutdown()
    x.server_close()
    with pytest.raises(InputError, match="keeps failing"):
        collect()
    assert collect.ledger.spent == 0


def test_one_bad_search_is_counted_and_passed_over(collect):
    funnel = collect([GYM, "not a search", search_for(["I ran" + " far" * 200])])
    assert [funnel["search", reason] for reason in ("refused", "too_long", "kept")] == [1, 1, 1]


def test_endless_empty_pages_end(x, collect):
    x.faults = dict.fromkeys(range(1, 500), fake_x.empty_page)
    assert collect()["search", "no_posts"] == 1
    assert len(x.requests) == 40


def test_the_archive_is_searched_from_its_start_once_a_second(collect, slept):
    assert collect(search="all")["search", "kept"] == 1
    assert slept == [1]


@pytest.mark.parametrize("token", [fake_x.TOKEN, fake_x.TOKEN + "\nmore", fake_x.TOKEN + "x"])
def test_the_token_is_never_shown(collect, caplog, monkeypatch, token):
    monkeypatch.setenv("X_BEARER_TOKEN", token)
    with caplog.at_level(logging.DEBUG):
        try:
            said = str(collect())
        except InputError as error:
            said = str(error)
    assert fake_x.TOKEN not in said + caplog.text


def test_the_token_does_not_travel_unencrypted():
    with pytest.raises(InputError, match="https"):
        load_settings(overrides={"collect": {"max_usd": "1", "api_url": "http://example.invalid"}})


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
