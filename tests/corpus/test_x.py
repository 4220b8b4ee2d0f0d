"""X's replies, streams and archives, and the tools that capture them."""

import json

import pytest

from doings.corpus.formats.x_v2 import whole_texts
from doings.errors import InputError
from platform_records import AUTHOR, BIG, CLASSIC, FLAT, ISO, LONG, NOON, V2, v1, v2

V1 = [
    v1(0, "I baked a…", extended_tweet={"full_text": "I baked a pie &amp; wrote &amp;lt;3"}),
    v1(1, "I ran", retweeted_status=v1(9, "I ran")),
    v1(2, "Comí", lang="es"),
    v1(3, "I hid", user={"id_str": "8", "protected": True}),
    {"delete": {"status": {"id_str": "1"}}},
]


@pytest.mark.parametrize(
    "content",
    [
        V1,
        json.dumps(V1),
        "\ufeff" + json.dumps(V1, indent=2).replace("\n", "\r\n"),
        "\n".join(json.dumps(tweet, indent=2) for tweet in V1),
        json.dumps(V1[:2]) + "\n" + json.dumps(V1[2:]),
        [{"statuses": V1[:2]}, {"statuses": []}, {"statuses": V1[2:]}],
    ],
    ids=["lines", "array", "indented", "indented objects", "array a line", "search pages"],
)
def test_v1(save, read, content):
    corpus = read(save("tweets.json", content))
    assert corpus.posts.rows() == [(str(BIG), "7", NOON, "I baked a pie & wrote &lt;3")]
    assert corpus.profiles == {"7": "Fish &amp; chips"}
    dropped = dict.fromkeys(["repost", "not_english", "not_public", "not_a_post"], 1)
    assert corpus.counts == {"read": 5, "kept": 1, **dropped}


INCLUDES = {"users": [{"id": "9", "description": "Other"}, AUTHOR], "tweets": [v2(8, "context")]}
PAGES = [{"data": V2[:1], "includes": INCLUDES}, {"data": V2[1:], "includes": INCLUDES}]
EVENTS = [{"data": tweet, "includes": INCLUDES} for tweet in V2]


@pytest.mark.parametrize(
    "content",
    [
        [{"meta": {"result_count": 0}}, *PAGES, {"errors": [{"type": "resource-not-found"}]}],
        EVENTS,
        FLAT,
        [PAGES[0], EVENTS[1], *FLAT[2:]],
    ],
    ids=["pages", "stream", "flattened", "joined files"],
)
def test_v2(save, read, content):
    corpus = read(save("tweets.jsonl", content), keep_columns=["id"])
    assert corpus.posts.rows() == [
        (str(BIG), "7", NOON, LONG, str(BIG)),
        (str(BIG + 1), "7", NOON, "I ate & slept", str(BIG + 1)),
    ]
    assert corpus.profiles == {"7": "Walker"}
    assert corpus.counts == {"read": 4, "repost": 2, "kept": 2}


def test_half_an_emoji_is_marked(save, read):
    assert read(save("cut.jsonl", [v2(0, "I ran \ud83d")])).texts == ["I ran \ufffd"]


def test_whole_texts():
    assert whole_texts(V2[:3]) == [LONG, "I ate & slept", "I swam"]
    assert whole_texts([]) == []


def test_the_newest_bio_is_the_profile(save, read):
    later = v2(1, "b", created_at="2025-01-01T00:00:00Z", author=AUTHOR | {"description": "New"})
    assert read(save("a.jsonl", [later]), save("b.jsonl", FLAT)).profiles == {"7": "New"}


@pytest.mark.parametrize(
    "table",
    [
        "id,referenced_tweets.retweeted.id,author_id,created_at,text,author.description\n"
        f"1,,7,{ISO},I ate &amp; ran\\nthen café,Walker\n2,5,7,{ISO},I swam,Walker\n",
        "id,text,author_id,created_at,author.created_at,author.description,referenced_tweets\n"
        f'1,"""I ate &amp; ran\\nthen caf\\u00e9""",7,{ISO},2001-01-01,"""Walker""",\n'
        f'2,"""I swam""",7,{ISO},2001-01-01,"""Walker""","[{{""type"": ""retweeted""}}]"\n',
        "id,referenced_tweets.retweeted.id,author_id,created_at,text,author.description,lang\n"
        f'"""1""",,"""7""","""{ISO}""","""I ate &amp; ran\\nthen café""","""Walker""","""en"""\n'
        f'"""2""","""5""","""7""","""{ISO}""","""I swam""","""Walker""","""en"""\n',
    ],
    ids=["present", "2021", "json-encode-text"],
)
def test_twarc_csv(save, read, table):
    corpus = read(save("tweets.csv", table))
    assert corpus.posts.rows() == [("1", "7", NOON, "I ate & ran\nthen café")]
    assert (corpus.profiles, corpus.counts["repost"]) == ({"7": "Walker"}, 1)


def ytd(name, records):
    return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"


def archived(number, text):
    return {"id_str": str(number), "created_at": CLASSIC, "full_text": text, "lang": "en"}


X_ARCHIVE = {
    "Your archive.html": "<html>",
    "assets/js/app.js": "function main() {}",
    "data/README.txt": "About this archive",
    "data/account.js": ytd("account", [{"account": {"accountId": "7", "email": "a@example.org"}}]),
    "data/profile.js": ytd("profile", [{"profile": {"description": {"bio": "Walker"}}}]),
    "data/direct-messages.js": ytd("direct_messages", [{"text": "I told a secret"}]),
    "data/tweets_media/1.bin": "\0",
    "data/tweets.js": ytd(
        "tweets",
        [{"tweet": archived(1, f"@ann {LONG[:270]}…")}, {"tweet": archived(2, "RT @ann: I ran")}],
    ),
    "data/tweets-part1.js": ytd("tweets", [archived(3, "I ate &amp; slept")]),
    "data/community-tweet.js": ytd("community_tweet", [{"tweet": archived(4, "I joined")}]),
    "data/deleted-tweets.js": ytd("deleted_tweets", [{"tweet": archived(5, "I erred")}]),
    "data/twitter-circle-tweet.js": ytd("twitter_circle", [{"tweet": archived(6, "I hid")}]),
    "data/tweets-part2.js": ytd("tweets", []),
    "data/tweets-part3.js": ytd(
        "tweets", [archived(7, "I left") | {"edit_info": {"edit": {"initialTweetId": "4"}}}]
    ),
    "data/note-tweet.js": ytd(
        "note_tweet",
        [{"noteTweet": {"noteTweetId": "99", "createdAt": ISO, "core": {"text": LONG}}}],
    ),
}


def test_x_archive(archive, read):
    corpus = read(*archive(X_ARCHIVE))
    assert sorted(corpus.posts.rows()) == [
        ("1", "7", NOON, LONG),
        ("3", "7", NOON, "I ate & slept"),
        ("7", "7", NOON, "I left"),
    ]
    assert corpus.profiles == {"7": "Walker"}
    assert corpus.counts == {"read": 7, "kept": 3} | dict.fromkeys(
        ["repost", "not_public", "deleted", "edited"], 1
    )


def test_x_archive_needs_its_account(save, read):
    with pytest.raises(InputError, match=r"account\.js"):
        read(save("tweets.js", X_ARCHIVE["data/tweets.js"]))


def test_x_deletes_and_edits(save, read):
    history = {"edit_history_tweet_ids": [str(BIG + 4), str(BIG + 5)]}
    other = {"id_str": "8", "description": "Gone"}
    records = [
        {"delete": {"status": {"id_str": str(BIG), "user_id_str": "7"}}},
        *(v1(0, "I erred"), v1(1, "I slipped"), v1(2, "I left", user=other), v1(3, "I rwoed")),
        v1(6, "I rowed", edit_history={"initial_tweet_id": str(BIG + 3)}),
        v2(5, "I ran", created_at="2024-03-05T12:01:00Z", **history),
        v2(4, "I rna", edit_history_tweet_ids=[str(BIG + 4)]),
        {"data": {"delete": {"tweet": {"id": str(BIG + 1)}, "event_at": ISO}}},
        {"data": {"user_delete": {"user": {"id": "8"}, "event_at": ISO}}},
    ]
    corpus = read(save("stream.jsonl", records))
    assert (corpus.texts, corpus.silent) == (["I ran", "I rowed"], [])
    assert corpus.counts == {"read": 10, "not_a_post": 3, "deleted": 3, "edited": 2, "kept": 2}


def test_zeeschuimer(save, read):
    def tweet(number, text, **more):
        legacy = {"id_str": str(number), "user_id_str": "7", "created_at": CLASSIC}
        user = {"user_results": {"result": {"legacy": {"description": "Walker"}}}}
        return {"rest_id": str(number), "core": user, "legacy": legacy | {"full_text": text} | more}

    tweets = [
        tweet(1, "cut") | {"note_tweet": {"note_tweet_results": {"result": {"text": LONG}}}},
        {"tweet": tweet(2, "I ate &amp; ran")},
        tweet(3, "I swam", retweeted_status_result={"result": tweet(9, "I swam")}),
    ]
    captured = [{"source_platform": "twitter.com", "data": each} for each in tweets]
    for records in (captured, tweets):  # 4CAT passes them on bare.
        corpus = read(save("x.ndjson", records))
        assert corpus.posts.rows() == [("1", "7", NOON, LONG), ("2", "7", NOON, "I ate & ran")]
        assert (corpus.profiles, corpus.counts["repost"]) == ({"7": "Walker"}, 1)
