"""A collector beside a fake X. Its pauses are noted instead of taken."""

import pytest

import fake_x
from collecting import GYM, USERS, WRITTEN
from doings.corpus.collect.authors import AuthorFilter
from doings.corpus.collect.collector import Collector
from doings.corpus.collect.ledger import Ledger
from doings.settings.collect import CollectSettings


@pytest.fixture
def x(monkeypatch):
    monkeypatch.setenv("X_BEARER_TOKEN", fake_x.TOKEN)
    posts = [
        {
            "id": f"{author}{number:04d}",
            "author_id": author,
            "created_at": f"2024-01-01T{number // 60:02d}:{number % 60:02d}:00.000Z",
            "text": f"thought {number}" if number else "I went to the gym",
        }
        for author, count in WRITTEN.items()
        for number in range(count)
    ]
    with fake_x.FakeX(posts, USERS) as server:
        yield server


@pytest.fixture
def slept(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


@pytest.fixture
def collect(x, slept, tmp_path):
    def run(searches=(GYM,), *, max_usd=100, require_profile=False, withdrawn=(), **options):
        settings = CollectSettings(max_usd=max_usd, **{"api_url": x.url} | options)
        run.ledger = Ledger(tmp_path / "replies.sqlite", max_usd=max_usd, withdrawn=withdrawn)
        authors = EveryHit(None, min_posts=25, require_profile=require_profile)
        funnel = Collector(settings, run.ledger, authors, seed=0).run(searches)
        return {(stage, reason): count for stage, _, reason, count in funnel.iter_rows()}

    return run


class EveryHit(AuthorFilter):
    def candidates(self, pages):
        return [post["author_id"] for page in pages for post in page.get("data", ())]
