"""Bluesky's feeds and Jetstream."""

import json

import pytest

from platform_records import ISO, NOON


def sky(key, text, reason=None, **more):
    record = {"text": text, "createdAt": "2024-03-05T12:00:00.00000000+00:00", **more}
    post = {"uri": f"at://did:a/app.bsky.feed.post/{key}", "author": {"did": "did:a"}}
    return {"post": post | {"record": record}} | ({"reason": {"$type": reason}} if reason else {})


def commit(collection, key, record=None):
    body = {"collection": f"app.bsky.{collection}", "rkey": key}
    return {
        "did": "did:a",
        "kind": "commit",
        "commit": body | ({"record": record} if record else {}),
    }


def test_bluesky(save, read):
    feed = [
        sky("1", "I ran &amp;", "app.bsky.feed.defs#reasonPin", langs=["de", "en-GB"]),
        sky("2", "I swam", "app.bsky.feed.defs#reasonRepost"),
        sky("3", "Ich lief", langs=["de"]),
    ]
    events = [
        {"did": "did:a", "kind": "identity"},
        commit("feed.post", "1", {"text": "I ran, edited", "createdAt": ISO}),
        commit("feed.post", "4", {"text": "I rowed", "createdAt": ISO}),
        commit("feed.post", "5"),
        commit("feed.repost", "6", {"createdAt": ISO}),
        commit("feed.like", "7", {"createdAt": ISO}),
        commit("actor.profile", "self", {"description": "Rower"}),
    ]
    corpus = read(save("feed.json", json.dumps({"feed": feed}, indent=1)), save("jet", events))
    assert corpus.texts == ["I ran &amp;", "I rowed"]
    assert corpus.posts["created_at"].to_list() == [NOON, NOON]
    assert corpus.profiles == {"did:a": "Rower"}
    dropped = {"repost": 2, "not_a_post": 4, "not_english": 1, "edited": 1}
    assert corpus.counts == {"read": 10, "kept": 2, **dropped}


def test_bluesky_as_the_python_client_writes_it(save, read):
    views = [sky(key, f"I ran {key} km")["post"] for key in "123"]
    for view in views:
        view["record"]["created_at"] = view["record"].pop("createdAt")
    reason = {"py_type": "app.bsky.feed.defs#reasonRepost", "by": {"did": "did:b"}}
    feed = {"feed": [{"post": views[0], "reason": None}, {"post": views[0], "reason": reason}]}
    corpus = read(save("joined.jsonl", [feed, {"posts": views[1:2]}, views[2]]))
    assert corpus.posts["created_at"].to_list() == [NOON] * 3
    assert (corpus.counts["repost"], corpus.silent) == (1, ["did:b"])


def event(second, version, did="did:a", **fields):
    """An event of either Jetstream."""
    if version == 1:
        body = {"commit": fields} if "rkey" in fields else fields
        return {"did": did, "kind": "any", "time_us": 1709640000_000000 + second * 10**6} | body
    payload = {"$type": "network.bsky.jetstream.subscribeEvents#any", "did": did}
    return {
        "$type": "message",
        "payload": payload | {"time": f"2024-03-05T12:00:{second:02}Z"} | fields,
    }


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("step", [1, -1])
def test_jetstream_deletes_and_edits_in_any_order(save, read, version, step):
    def post(operation, key, text=None, did="did:a"):
        record = {"record": {"text": text, "createdAt": ISO}} if text else {}
        return {
            "did": did,
            "operation": operation,
            "collection": "app.bsky.feed.post",
            "rkey": key,
        } | record

    fields = [
        *(post("create", "1", "I erred"), post("delete", "1")),
        *(post("create", "2", "I rna"), post("update", "2", "I ran")),
        *(post("create", "3", "I swma"), post("delete", "3"), post("create", "3", "I swam")),
        *(post("create", "1", "I left", "did:b"), {"did": "did:b", "account": {"active": False}}),
        *({"account": {"active": active}} for active in (False, True)),
        post("create", "1", "I withdrew", "did:c"),
        {"did": "did:c", "identity": {"handle": "cy.example"}},
    ]
    events = [event(second, version, **each) for second, each in enumerate(fields)][::step]
    files = save("a.jsonl", events[:6]), save("b.jsonl", events[6:])
    corpus = read(*files, shards=2, withdrawn=str(save("left.txt", "@cy.example")))
    assert (corpus.texts, list(corpus.profiles), corpus.silent) == (
        ["I ran", "I swam"],
        ["did:a"],
        [],
    )
    dropped = {"not_a_post": 5, "deleted": 2, "edited": 2, "withdrawn": 2}
    assert corpus.counts == {"read": 13, "kept": 2, **dropped}
