import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest

from doings.corpus.building import Corpus
from doings.io.files import find_files
from doings.settings.reading import ReadSettings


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

    def build(*files, shards=1, require_columns=True, **settings):
        required = None if require_columns else ReadSettings()
        corpus = Corpus(files, ReadSettings(**settings), shards=shards, required=required)
        frames = list(corpus.shards())
        assert sum(frame["user_id"].n_unique() for frame in frames) == corpus.authors().height
        posts = pl.concat(frames).sort("user_id", maintain_order=True)
        counts = {reason: count for _, _, reason, count in corpus.funnel().rows() if count}
        assert counts.get("kept", 0) == posts.select("user_id", "post_id").n_unique() == len(posts)
        assert 2 * counts["read"] == sum(counts.values())
        silent = corpus.authors(silent=True)["user_id"].to_list()
        return Imported(posts, dict(corpus.authors().rows()), counts, silent)

    return build


@pytest.fixture(params=["zip", "gztar", "folder"])
def archive(request, save, tmp_path):
    def write(members):
        folder = tmp_path / "archive"
        for name, content in members.items():
            save(f"archive/{name}", content)
        if request.param == "folder":
            return find_files(str(folder), setting="posts")
        return [Path(shutil.make_archive(folder, request.param, folder))]

    return write
