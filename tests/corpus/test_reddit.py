"""Reddit's dumps, listings and own export."""

import json

from doings.io.streams import zstd
from platform_records import NOON, comment


def submission(key, title, selftext="", **more):
    post = {"id": key, "author": "ann", "created_utc": "1709640000", "subreddit": "running"}
    return post | {"title": title, "selftext": selftext} | more


def test_reddit(save, read):
    records = [
        comment("a", "&gt; quote\n\nI ran", subreddit="pics"),
        submission("a", "I raced", "It hurt"),
        submission("b", "I rested", created_utc=1709640000.0),
        submission("c", "Shared", crosspost_parent="t3_a"),
        submission("d", "Gone", "[removed]"),
        {"id": "e", "created_utc": 1709640000, "title": "No author"},
        comment("f", "I left", "[deleted]"),
        comment("g", "[deleted]"),
        comment("h", "I am a bot", "AutoModerator"),
        comment("a", "I ran, edited"),
    ]
    data = save("plain", records).read_bytes()
    # Streamed without a known size, as the dumps are, so that the frame asks for the whole window.
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    frames = packer.compress(data[:99]) + packer.flush() + zstd.compress(data[99:])
    corpus = read(save("RC_2024-03.zst", frames), keep_columns=["subreddit"])
    assert corpus.posts.rows() == [
        ("a", "ann", NOON, "> quote\n\nI ran", "pics"),
        ("a-row2", "ann", NOON, "I raced\n\nIt hurt", "running"),
        ("b", "ann", NOON, "I rested", "running"),
    ]
    dropped = {"repost": 1, "deleted_author": 2, "removed": 2, "bot": 1, "edited": 1}
    assert corpus.counts == {"read": 10, "kept": 3, **dropped}


def test_reddit_listings_at_any_depth(save, read):
    def listing(*things):
        children = [{"kind": kind, "data": data} for kind, data in things]
        return {"kind": "Listing", "data": {"children": children}}

    deep = listing(("t1", comment("c", "I **swam**", "bo", replies="")), ("more", {"id": "z"}))
    pages = [
        listing(("t3", submission("a", "I raced")), ("t4", comment("m", "I told you"))),
        listing(("t1", comment("b", "I ran", replies=deep)), ("t1", comment("d", "I erred"))),
        listing(("t1", comment("d", "[deleted]", "[deleted]"))),
    ]
    corpus = read(save("thread.json", json.dumps(pages, indent=1)))
    assert corpus.texts == ["I raced", "I ran", "I swam"]
    dropped = dict.fromkeys(["not_a_post", "not_public", "deleted", "deleted_author"], 1)
    assert corpus.counts == {"read": 7, "kept": 3, **dropped}


OWN = "id,permalink,date,ip,subreddit,gildings,"
REDDIT_EXPORT = {
    "comments.csv": OWN + "link,parent,body,media\na,,2024-03-05 12:00:00 UTC,,x,0,,b,I *ran*,\n",
    "posts.csv": OWN + "title,url,body\na,,2024-03-05 12:00:00 UTC,,x,0,I swam,,Far\n",
    "post_headers.csv": OWN + "url\na,,2024-03-05 12:00:00 UTC,,x,0,\n",
    "chat_history.csv": "message_id,created_at,username,message\n1,2024-03-05,bo,I told a secret\n",
}


def test_reddit_s_own_export(archive, read):
    whole = REDDIT_EXPORT | {
        "statistics.csv": "statistic,value\naccount name,ann\n",
        "stripe.csv": "",
    }
    corpus = read(*archive(whole))
    assert (corpus.texts, list(corpus.profiles)) == (["I ran", "I swam\n\nFar"], ["ann"])


def test_reddit_exports_without_a_name_stay_apart(save, read, tmp_path):
    files = [save(f"{p}/export/{name}", text) for p in "ab" for name, text in REDDIT_EXPORT.items()]
    corpus = read(*files)
    assert list(corpus.profiles) == [str(tmp_path / p / "export") for p in "ab"]
    assert corpus.counts == {"read": 4, "kept": 4}
