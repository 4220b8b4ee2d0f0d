"""Stored replies as twarc2 pages, which the corpus reads like any other export."""

import json
from pathlib import Path

from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.shop import SEARCH_KINDS, TIMELINE, stored_profiles


def export_pages(ledger: Ledger, path: Path) -> int:
    """Write every stored page that holds posts, with its authors' profiles. Returns the posts."""
    profiles, posts = stored_profiles(ledger), 0
    with path.open("w", encoding="utf-8") as lines:
        for _, page in ledger.replies(*SEARCH_KINDS, TIMELINE):
            if page.get("data"):
                authors = dict.fromkeys(post.get("author_id") for post in page["data"])
                users = [profile for author in authors if (profile := profiles.get(author))]
                print(json.dumps(page | {"includes": {"users": users}}), file=lines)
                posts += len(page["data"])
    return posts
