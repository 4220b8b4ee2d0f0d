"""When X fails, or answers otherwise than asked."""

import pytest

import fake_x
from collecting import GYM, exported
from doings.corpus.collect.searches import search_for
from doings.errors import InputError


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
        (fake_x.status(503, errors=None), 6, "keeps failing"),
        (fake_x.status(403, errors=[None], detail=7), 1, "denies"),
        (lambda handler: handler.send(502, ["Bad gateway"]), 6, "keeps failing"),
        (fake_x.status(200, data=None, errors=None, meta=None), 6, "keeps failing"),
        (fake_x.passing_error, 6, "keeps failing.*Internal Error: Try later"),
        (fake_x.status(403, title="SpendCapReached", detail="No more."), 1, "Reached: No more"),
        (fake_x.status(400, title="Invalid", errors=[{"message": "Why"}]), 10, 'Why"..$'),
        (fake_x.status(400, detail="No such tweet.fields"), 2, "refuses the fields.*No such"),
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


@pytest.mark.parametrize("strict", [True, False])
def test_the_spelling_of_the_openapi_file_gives_the_same_posts(x, collect, tmp_path, strict):
    x.spelling, x.strict = "post", strict
    for cap in (0.2, 0.5, 1, 100):
        funnel = collect(max_usd=cap)
        assert collect.ledger.spent / 1e6 == pytest.approx(x.billed)
        assert x.billed <= cap + 1e-9
    assert len(exported(collect.ledger, tmp_path)) == 250 + 40 + 4
    assert funnel["timelines", "too_few_posts"] == 1
    assert sum("tweet.fields" in options for _, options in x.requests) == 1


@pytest.mark.parametrize("field", ["author_id", "created_at"])
def test_a_missing_field_stops_the_run_at_once_and_spoils_nothing(x, collect, tmp_path, field):
    x.strict = False
    drop = fake_x.edited(lambda reply: [post.pop(field, None) for post in reply["data"]])
    x.faults = {1: drop, 2: drop}
    with pytest.raises(InputError, match=f"lacks `{field}`"):
        collect([GYM, search_for(["thought"])])
    assert (len(x.requests), x.requests[1][1]["max_results"]) == (2, "10")
    assert collect.ledger.spent / 1e6 == pytest.approx(x.billed)
    collect()
    assert len(exported(collect.ledger, tmp_path)) == 250 + 40 + 4
