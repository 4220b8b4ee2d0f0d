"""Mastodon's statuses and archives."""

import json

from platform_records import ISO


def toot(number, content, server="one.example", acct="ann", bot=False, **more):
    account = {
        "acct": acct,
        "url": f"https://{server}/@ann",
        "note": "<p>A &amp; B</p>",
        "bot": bot,
    }
    status = {"id": "1", "uri": f"https://{server}/{number}", "created_at": ISO, "reblog": None}
    return status | {"content": content, "visibility": "public", "account": account} | more


def test_mastodon(save, read):
    link = '<a href="https://x.example">@<span>bo</span></a>'
    statuses = [
        toot(1, f"<p>{link} I&#39;ve run<br />far</p><p>caf&eacute; &amp;lt;b&gt;</p>"),
        toot(2, "<blockquote><p>I won</p></blockquote><p>Sure</p>", visibility="unlisted"),
        toot(3, "", reblog=toot(9, "<p>I swam</p>")),
        toot(4, "<p>I hid</p>", visibility="private"),
        toot(5, "<p>I told</p>", visibility="direct"),
        toot(6, "<p>I beeped</p>", acct="news", bot=True),
    ]
    corpus = read(save("home.json", json.dumps(statuses)))
    assert corpus.texts == ["@bo I've run\nfar\n\ncafé &lt;b>", "“I won”\nSure"]
    assert corpus.profiles == {"ann": "A & B"}
    assert corpus.counts == {"read": 6, "repost": 1, "not_public": 2, "bot": 1, "kept": 2}


def test_the_latest_version_of_a_status_is_the_post(save, read):
    versions = [
        toot(1, "I rna"),
        toot(1, "I ran", edited_at="2024-03-06T00:00:00Z"),
        toot(1, "I rn", edited_at=ISO),
    ]
    corpus = read(save("search.jsonl", [{"statuses": versions}]))
    assert (corpus.texts, corpus.counts["edited"]) == (["I ran"], 2)


def test_namesakes_on_two_mastodon_servers_stay_apart(save, read):
    one = [toot(1, "I ran"), toot(2, "I swam", "two.example", "ann@two.example")]
    two = [toot(2, "I swam", "two.example")]
    corpus = read(save("one.jsonl", one), save("two.jsonl", two), shards=3)
    assert list(corpus.profiles) == ["ann@one.example", "ann@two.example"]
    assert corpus.counts["duplicate"] == 1


def test_mastodon_archive(archive, read):
    ann, public = "https://one.example/users/ann", ["https://www.w3.org/ns/activitystreams#Public"]

    def create(number, text, language="en", to=public, cc=()):
        note = {"id": f"{ann}/{number}", "attributedTo": ann, "published": ISO, "to": to, "cc": cc}
        note |= {"content": f"<p>{text}</p>", "contentMap": {language: text}}
        return {"type": "Create", "actor": ann, "object": note}

    items = [
        create(1, "I ran"),
        create(2, "I rowed", to=[f"{ann}/followers"], cc=public),
        create(3, "I hid", to=[f"{ann}/followers"]),
        create(4, "Ich lief", "de"),
        {"type": "Announce", "actor": ann, "to": public, "object": "https://two.example/1"},
    ]
    members = {
        "outbox.json": f'{{"orderedItems": [], "orderedItems": {json.dumps(items)}}}',
        "actor.json": json.dumps({"id": ann, "type": "Person", "summary": "<p>Rower</p>"}),
        "likes.json": json.dumps({"orderedItems": ["https://two.example/2"]}),
        "avatar.png": "\0",
        "system/media_attachments/files/1/original/a.bin": "\0",
    }
    corpus = read(*archive(members))
    assert (corpus.texts, corpus.profiles) == (["I ran", "I rowed"], {ann: "Rower"})
    assert corpus.counts == {"read": 5, "repost": 1, "not_public": 1, "not_english": 1, "kept": 2}
