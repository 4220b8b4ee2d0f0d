"""Timelines and profiles that come short of what X promised."""

import json

import pytest

import fake_x
from collecting import GYM, exported
from doings.corpus.collect.ledger import Ledger
from doings.errors import InputError


def missing(funnel):
    return {why: n for (stage, why), n in funnel.items() if stage == "promised"}


def only_user_1(x):
    """Requests are then: 1 the search, 2 the profile, 3 to 5 the timeline's 250 posts."""
    x.posts = x.timelines["1"]


def store_as_it_came(ledger, kind, subject, *replies):
    for reply in replies:
        ledger.settle(ledger.reserve(kind, subject, 0), 0, json.dumps(reply))


LOST_TOKEN = fake_x.edited(lambda reply: reply["meta"].pop("next_token"))


@pytest.mark.parametrize(
    "faults",
    [
        {3: fake_x.dead_end},
        dict.fromkeys([4, 5, 6], fake_x.dead_end),
        dict.fromkeys([1, 3, 6, 7], fake_x.passing_error),
        {2: fake_x.status(200)},
        {3: LOST_TOKEN},
        {3: LOST_TOKEN, 5: LOST_TOKEN, 6: fake_x.passing_error},
    ],
)
def test_a_timeline_that_breaks_off_is_asked_for_again(x, collect, tmp_path, faults):
    only_user_1(x)
    x.faults = faults
    assert not missing(collect())
    assert len(exported(collect.ledger, tmp_path)) == 250
    assert x.billed == pytest.approx(251 * 0.005 + 0.01) == collect.ledger.spent / 1e6


def test_what_stays_missing_is_counted_and_asked_for_in_one_more_run(x, collect, monkeypatch):
    only_user_1(x)
    x.faults = dict.fromkeys(range(4, 99), fake_x.dead_end)
    short = {"read": 250, "reposts_or_not_given": 150, "kept": 100}
    assert (missing(collect()), len(x.requests)) == (short, 3 + 4)
    with monkeypatch.context() as without_token:
        without_token.delenv("X_BEARER_TOKEN")
        assert (missing(collect()), len(x.requests)) == (short, 3 + 4)
    for _ in range(2):
        assert (missing(collect()), len(x.requests)) == (short, 3 + 8)


def test_reposts_cost_one_free_request(x, collect):
    only_user_1(x)
    for post in x.posts[:30]:
        post["text"] = "RT @other: news"
    for _ in range(2):
        assert missing(collect())["reposts_or_not_given"] == 30
        assert (len(x.requests), x.billed) == (6, pytest.approx(221 * 0.005 + 0.01))


def test_posts_that_x_sends_again_end_the_timeline(x, collect):
    only_user_1(x)

    def from_the_start(handler):
        handler.options = {"max_results": 5, "tweet.fields": "author_id,created_at"}
        handler.send(*handler.sell())

    x.faults = {3: LOST_TOKEN} | dict.fromkeys(range(4, 99), from_the_start)
    collect()
    assert len(x.requests) == 4


def test_an_account_that_always_fails_stops_one_run_only(x, collect):
    only_user_1(x)
    x.faults = dict.fromkeys(range(4, 4 + 12), fake_x.passing_error)
    with pytest.raises(InputError, match="keeps failing"):
        collect()
    assert missing(collect()) == {"read": 250, "unanswered": 150, "kept": 100}
    assert not missing(collect())


def test_a_profile_that_failed_is_not_taken_for_deleted(x, collect):
    def fail_user_1(reply):
        reply["data"] = [user for user in reply["data"] if user["id"] != "1"]
        reply["errors"].append({"value": "1", "type": fake_x.PROBLEMS + "internal-error"})

    x.faults = {2: fake_x.edited(fail_user_1)}
    assert collect()["timelines", "deleted_or_suspended"] == 1
    assert "1" in x.timelines_asked()


def test_faulty_replies_that_were_stored_as_they_came_are_made_good(x, collect, tmp_path):
    only_user_1(x)
    ledger = Ledger(tmp_path / "replies.sqlite", max_usd=1)
    failed = {"errors": [{"type": fake_x.PROBLEMS + "internal-error"}]}
    store_as_it_came(ledger, "search/recent", GYM, {"data": [{"id": "1", "text": "bare"}]}, failed)
    store_as_it_came(ledger, "profiles", "1", failed)
    first = {"data": x.posts[:100], "meta": {"next_token": "100"}}
    store_as_it_came(ledger, "timeline", "1", first, {"meta": {"result_count": 0}})
    collect()
    assert len(exported(collect.ledger, tmp_path)) == 250
    assert x.billed == pytest.approx(151 * 0.005 + 0.01)
