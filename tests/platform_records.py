"""Invented records, in the shapes that the platforms document."""

from datetime import UTC, datetime

NOON = datetime(2024, 3, 5, 12, tzinfo=UTC)
ISO, CLASSIC = "2024-03-05T12:00:00.000Z", "Tue Mar 05 12:00:00 +0000 2024"
BIG = 1169246717864136705
LONG = "I walked along the river and " + "on and " * 60 + "home"


def v1(number, text, **more):
    user = {"id": 7, "id_str": "7", "description": "Fish &amp; chips"}
    ids = {"id": BIG - 5, "id_str": str(BIG + number)}
    return {**ids, "created_at": CLASSIC, "text": text, "lang": "en", "user": user} | more


def v2(number, text, **more):
    return {"id": str(BIG + number), "author_id": "7", "created_at": ISO, "text": text} | more


def comment(key, body, author="ann", **more):
    return {"id": key, "author": author, "created_utc": 1709640000, "body": body} | more


V2 = [
    v2(0, LONG[:280], note_tweet={"text": LONG}),
    v2(1, "cut", note_post={"text": "I ate &amp; slept"}, referenced_tweets=[{"type": "quoted"}]),
    v2(2, "I swam", referenced_tweets=[{"type": "retweeted", "id": "1"}]),
    v2(3, "I dived", referenced_posts=[{"type": "retweeted", "id": "1"}]),
]
AUTHOR = {"id": "7", "description": "Walker"}
FLAT = [tweet | {"author": AUTHOR} for tweet in V2]
