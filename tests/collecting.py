"""The accounts that the collector's tests buy from, and what a study gets of them."""

import json

from doings.corpus.collect.export import save_pages
from doings.corpus.collect.searches import search_for

GYM = search_for(["I went to the gym"])
USERS = {
    "1": {"description": "runner"},
    "2": {"description": ""},
    "3": {"description": "private", "protected": True},
    "4": {"description": "new here"},
    "6": {"description": "shy", "hidden_since_lookup": True},
}
WRITTEN = {"1": 250, "2": 40, "3": 40, "4": 25, "5": 40, "6": 40}


def exported(ledger, tmp_path):
    save_pages(ledger, tmp_path / "pages.jsonl")
    pages = map(json.loads, (tmp_path / "pages.jsonl").read_text().splitlines())
    return {post["id"] for page in pages for post in page["data"]}
