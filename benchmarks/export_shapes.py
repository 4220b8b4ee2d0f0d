"""Posts dressed as each line-based export, with about as much metadata as real ones carry.

A shape gives a file's header and a body that can be repeated after it.
"""

import html
import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import polars as pl

Post = dict[str, Any]

BIO = "Runner, baker and reader of long novels. Views are my own."


def metadata(count: int) -> dict[str, Any]:
    values = [None, 12345, False, "https://example.org/images/1210821310361/normal.jpg", "everyone"]
    return {f"further_field_{number}": values[number % len(values)] for number in range(count)}


def iso(post: Post) -> str:
    return f"{post['created_at']:%Y-%m-%dT%H:%M:%S}.000Z"


def escaped(post: Post) -> str:
    return html.escape(post["text"], quote=False)


def plain(post: Post) -> Post:
    return post | {"created_at": iso(post)}


def v1(post: Post) -> Post:
    return metadata(40) | {
        "id_str": post["post_id"],
        "created_at": f"{post['created_at']:%a %b %d %H:%M:%S +0000 %Y}",
        "full_text": escaped(post),
        "lang": "en",
        "user": {"id_str": post["user_id"], "description": BIO, **metadata(40)},
    }


def v2(post: Post) -> Post:
    return metadata(15) | {
        "id": post["post_id"],
        "author_id": post["user_id"],
        "created_at": iso(post),
        "text": escaped(post),
        "lang": "en",
        "referenced_tweets": [{"type": "replied_to", "id": "1"}],
    }


def v2_author(post: Post) -> Post:
    return {"id": post["user_id"], "description": BIO, "protected": False, **metadata(15)}


def v2_pages(posts: list[Post]) -> tuple[str, str]:
    pages = (posts[start : start + 100] for start in range(0, len(posts), 100))
    return lines(
        lambda page: {
            "data": list(map(v2, page)),
            "includes": {"users": list(map(v2_author, page))},
        },
        pages,
    )


def twarc_row(post: Post) -> Post:
    row = v2(post) | {f"author.{key}": value for key, value in v2_author(post).items()}
    del row["referenced_tweets"]
    return row | {"text": row["text"].replace("\n", "\\n"), "referenced_tweets.retweeted.id": None}


def jetstream(post: Post) -> Post:
    record = {"createdAt": iso(post), "text": post["text"], "langs": ["en"]}
    commit = {"collection": "app.bsky.feed.post", "rkey": post["post_id"], "record": record}
    return {"did": f"did:plc:{post['user_id']}", "kind": "commit", "commit": commit | metadata(8)}


def mastodon(post: Post) -> Post:
    name = post["user_id"]
    account = {"acct": name, "url": f"https://example.org/@{name}", "note": f"<p>{BIO}</p>"}
    return metadata(25) | {
        "uri": f"https://example.org/statuses/{post['post_id']}",
        "created_at": iso(post),
        "content": "<p>" + escaped(post).replace("\n\n", "</p><p>") + "</p>",
        "visibility": "public",
        "language": "en",
        "account": account | metadata(30),
    }


def reddit(post: Post) -> Post:
    return metadata(30) | {
        "id": post["post_id"],
        "author": post["user_id"],
        "created_utc": int(post["created_at"].timestamp()),
        "body": escaped(post),
    }


def lines(record: Callable[[Any], Post], posts: Iterable[Any]) -> tuple[str, str]:
    return "", "".join(json.dumps(record(post)) + "\n" for post in posts)


def table(row: Callable[[Post], Post], separator: str, posts: list[Post]) -> tuple[str, str]:
    header, _, body = pl.DataFrame(map(row, posts)).write_csv(separator=separator).partition("\n")
    return header + "\n", body


SHAPES: dict[str, Callable[[list[Post]], tuple[str, str]]] = {
    "v1.jsonl": partial(lines, v1),
    "v2_pages.jsonl": v2_pages,
    "v2_flat.jsonl": partial(lines, lambda post: v2(post) | {"author": v2_author(post)}),
    "jetstream.jsonl": partial(lines, jetstream),
    "mastodon.jsonl": partial(lines, mastodon),
    "reddit.jsonl": partial(lines, reddit),
    "plain.jsonl": partial(lines, plain),
    "twarc.csv": partial(table, twarc_row, ","),
    "plain.csv": partial(table, plain, ","),
    "plain.tsv": partial(table, plain, "\t"),
}
