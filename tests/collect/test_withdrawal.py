"""People who withdrew are not bought, and can be erased from the store."""

import pytest

import fake_x
from collecting import GYM, USERS, exported
from doings.corpus.collect.searches import search_for


@pytest.mark.parametrize("listed", ["1", "name1"])
def test_the_withdrawn_are_neither_bought_nor_passed_on(x, collect, tmp_path, listed):
    for _ in range(2):
        funnel = collect(withdrawn={listed})
        assert "1" not in x.timelines_asked()
        assert len(exported(collect.ledger, tmp_path)) == 40 + 4
    assert funnel["hits", "withdrawn"] == 1


@pytest.mark.parametrize(
    ("spelling", "listed"), [("tweet", "987654321"), ("post", "name987654321")]
)
def test_erasing_leaves_no_trace_and_the_same_account(x, collect, tmp_path, spelling, listed):
    x.spelling = spelling
    x.users = USERS | {"987654321": {"description": "their bio"}}
    x.timelines["987654321"] = x.timelines.pop("1")
    for post in x.timelines["987654321"]:
        post |= {"author_id": "987654321", "id": "5550" + post["id"], "text": post["text"] + " zq"}
        x.words[post["id"]] = fake_x.words(post["text"])
    searches = [GYM, search_for(["thought"])]
    x.faults = {4: fake_x.billed_then_dropped, 6: fake_x.billed_then_dropped}
    collect(searches)
    withdrawn = {listed, "5"}
    funnel = collect(searches, withdrawn=withdrawn)
    before = (funnel, collect.ledger.spent, len(x.requests), exported(collect.ledger, tmp_path))
    traces = [b"987654321", b"their bio", b" zq", b"55501", b'"5"']
    assert all(trace in (tmp_path / "replies.sqlite").read_bytes() for trace in traces)

    assert collect.ledger.erase() > 0
    left = b"".join(file.read_bytes() for file in tmp_path.glob("replies.sqlite*"))
    assert [trace for trace in traces if trace in left] == []
    assert collect.ledger.erase() == 0
    for still_listed in (withdrawn, ()):
        funnel = collect(searches, withdrawn=still_listed)
        posts = exported(collect.ledger, tmp_path)
        assert (funnel, collect.ledger.spent, len(x.requests), posts) == before
