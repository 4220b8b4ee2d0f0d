"""A store of replies that b068601 wrote opens whole, and nothing in it is bought again.

That version's collector made `version_1/replies/` against `fake_x`, from 55 invented posts by eight
authors, with the queries and the filter below. It ran twice, first with `posts_per_user: 8`, and
one reply was billed and lost. `pages.jsonl` and `funnel.tsv` are what it wrote at the end, when it
said that $0.70 was spent.
"""

import shutil
from pathlib import Path

import polars as pl
import pytest

import fake_x
from doings.corpus.collect.authors import AuthorFilter
from doings.corpus.collect.collector import Collector
from doings.corpus.collect.export import save_pages
from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.searches import searches_for
from doings.extraction.extractor import Extractor
from doings.io.tsv import read_tsv
from doings.settings.collect import CollectSettings

STORED = Path(__file__).parent / "version_1/replies"
QUERIES = pl.DataFrame({"query": ["I went to the gym", "I walked my dog", "I baked ___"]})


@pytest.fixture
def ledger(tmp_path):
    return Ledger(Path(shutil.copy(STORED / "x_replies.sqlite", tmp_path)), max_usd=5)


def test_it_gives_the_same_pages_and_the_same_account(ledger, tmp_path):
    save_pages(ledger, tmp_path / "pages.jsonl")
    assert (tmp_path / "pages.jsonl").read_text() == (STORED / "pages.jsonl").read_text()
    assert (ledger.spent, ledger.left) == (700_000, 4_300_000)


def test_collecting_again_buys_nothing(ledger, monkeypatch):
    monkeypatch.setenv("X_BEARER_TOKEN", fake_x.TOKEN)
    authors = AuthorFilter(Extractor(QUERIES, "paper"), min_posts=5, require_profile=True)
    with fake_x.FakeX([], {}) as x:
        collector = Collector(CollectSettings(max_usd=5, api_url=x.url), ledger, authors, seed=0)
        funnel = collector.run(searches_for(QUERIES["query"]))
    assert (x.requests, ledger.spent) == ([], 700_000)
    assert funnel.equals(read_tsv(STORED / "funnel.tsv"))
