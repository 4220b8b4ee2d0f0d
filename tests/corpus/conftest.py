import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest

from doings.corpus.building import build_corpus
from doings.settings.stages import ReadSettings


@dataclass
class Imported:
    posts: pl.DataFrame
    profiles: dict
    counts: dict
    silent: list

    @property
    def texts(self):
        return sorted(self.posts["text"])


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or records as JSON Lines."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def read():
    """Build a corpus from files. Its `counts` leave out the reasons that were not met."""

    def build(*files, shards=1, require_columns=True, **options):
        with tempfile.TemporaryDirectory() as folder:
            parts = [Path(folder) / f"{number}.parquet" for number in range(shards)]
            corpus = build_corpus(
                files, parts, ReadSettings(**options), require_columns=require_columns
            )
            frames = [pl.read_parquet(part) for part in parts]
        assert sum(frame["user_id"].n_unique() for frame in frames) == corpus.authors.height
        posts = pl.concat(frames).sort("user_id", maintain_order=True)
        counts = {reason: count for _, _, reason, count in corpus.funnel.rows() if count}
        assert counts.get("kept", 0) == posts.select("user_id", "post_id").n_unique() == len(posts)
        assert 2 * counts["read"] == sum(counts.values())
        return Imported(posts, dict(corpus.authors.rows()), counts, corpus.silent.to_list())

    return build
