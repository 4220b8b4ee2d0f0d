"""From new people's posts to their activities and predictions, with nothing but a bundle."""

import logging
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from doings.clusters.labels import label_activities, with_kept_columns
from doings.clusters.nearest import assign
from doings.corpus.building import build_corpus
from doings.corpus.sizing import count_shards
from doings.encoding.embeddings import BLOCK
from doings.encoding.encoder import load_encoder
from doings.extraction.extractor import Extractor
from doings.io.files import find_files
from doings.predict.bundle import layout
from doings.predict.bundle.ranking import (
    SCORED,
    judge_people,
    rank_clusters,
    unranked,
    without_posts,
)
from doings.predict.features import (
    ADDITIONAL,
    KNOWN,
    choose_additional,
    describe_reports,
    describe_words,
)
from doings.predict.semantic.model import SemanticModel
from doings.progress import progress
from doings.schemas import ACTIVITY_KEY, ASSIGNMENTS
from doings.settings.stages import ReadSettings

_BLOCK_CELLS = 1_000_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NewPeople:
    predictions: pl.DataFrame
    """Every cluster for each person who is scored, and one row with a `status` for any other."""
    activities: pl.DataFrame
    """The activities that they report, each with its `cluster` and `name`."""
    funnel: pl.DataFrame
    """The posts that were read, dropped and kept."""


@dataclass(frozen=True)
class Digest:
    """Some people's labelled `activities`, and their rows for the model, each with a `status`."""

    activities: pl.DataFrame
    people: pl.DataFrame


class Predictor:
    """An opened bundle."""

    def __init__(self, folder: str | Path, *, threads: int | None = None) -> None:
        folder = Path(folder).expanduser()
        self.manifest = layout.Manifest.read(folder)
        self.clusters = pl.read_parquet(folder / layout.CLUSTERS)
        self._model = SemanticModel.load(folder / layout.MODEL)
        self._extractor = Extractor(pl.read_parquet(folder / layout.QUERIES))
        self._encoder = load_encoder(
            folder / layout.ENCODER, threads=threads or os.cpu_count() or 1
        )
        if self.manifest.dataset == "demo":
            log.warning("%s was trained on the demo's invented people, not on a study.", folder)

    def predict(self, posts: Any, **reading: Any) -> NewPeople:
        """Score the authors of `posts`: a file, folder or glob, a list of them, or a data frame.

        `reading` takes the settings `columns`, `keep_columns`, `date_order` and `encoding`.
        """
        with tempfile.TemporaryDirectory(prefix="doings-") as scratch:
            files = _as_files(posts, Path(scratch))
            shards = scratch_shards(files, Path(scratch))
            corpus = build_corpus(files, shards, ReadSettings(**reading))
            digests = [self.digest(pl.read_parquet(shard)) for shard in shards]
        predictions = [table for digest in digests for table in self.rank(digest.people)]
        return NewPeople(
            pl.concat([without_posts(corpus.silent), *predictions]).sort("user_id", "rank"),
            pl.concat(digest.activities for digest in digests).sort(ACTIVITY_KEY),
            corpus.funnel,
        )

    def digest(self, posts: pl.DataFrame) -> Digest:
        """Read some people, given all their POSTS. Every post counts as history."""
        phrases = self._extractor.extract(posts)
        is_match = pl.col("query").is_not_null() | (self.manifest.match == "any")
        activities = phrases.filter(is_match)
        users = posts["user_id"].unique().sort()
        known, assignments = self._report(users, activities)
        additional, _ = self._report(users, choose_additional(phrases.filter(~is_match)))
        people = describe_words(users, posts).with_columns(**{KNOWN: known, ADDITIONAL: additional})
        status = judge_people(people, posts, phrases, self.manifest, self._model.vocabulary)
        names = self.clusters.select("cluster", "name")
        labelled = label_activities(activities.sort(ACTIVITY_KEY).lazy(), assignments.lazy(), names)
        labelled = with_kept_columns(labelled, posts.lazy())
        return Digest(labelled.collect(), people.with_columns(status))

    def rank(self, people: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """PREDICTIONS for the people of a digest, a block at a time."""
        yield unranked(people.filter(pl.col("status") != SCORED))
        for block in people.filter(status=SCORED).iter_slices(_BLOCK_CELLS // len(self.clusters)):
            probabilities = self._model.probabilities(block)
            prior = self._model.space.prior
            yield rank_clusters(block["user_id"], probabilities, prior, self.clusters["name"])

    def _report(self, users: pl.Series, activities: pl.DataFrame) -> tuple[pl.Series, pl.DataFrame]:
        """A column of reports, and the ASSIGNMENTS of its phrases."""
        phrases = activities["infinitive"].unique().sort()
        vectors = self._encode(phrases)
        centroids = self.clusters["centroid"].to_numpy()
        clusters = pl.DataFrame({"infinitive": phrases, "cluster": assign(vectors, centroids)})
        reports = describe_reports(
            users, activities, clusters, [(phrases, vectors)], dimensions=self._encoder.dimensions
        )
        return reports, clusters.with_columns(k=len(centroids)).cast(ASSIGNMENTS)

    def _encode(self, phrases: pl.Series) -> np.ndarray:
        vectors = np.empty((len(phrases), self._encoder.dimensions), dtype=np.float32)
        with progress(label="Encoding", unit="phrases", total=len(phrases)) as bar:
            for start in range(0, len(phrases), BLOCK):
                block = phrases.slice(start, BLOCK)
                vectors[start : start + BLOCK] = self._encoder.encode(block)
                bar.update(len(block))
        return vectors


def scratch_shards(files: Sequence[Path], folder: Path) -> list[Path]:
    """Paths for the shards of these files. They are smaller than a study's, as vectors are held."""
    return [folder / f"part-{number}.parquet" for number in range(2 * count_shards(files))]


def _as_files(posts: Any, scratch: Path) -> list[Path]:
    if isinstance(posts, str | Path):
        posts = [posts]
    if isinstance(posts, list | tuple) and all(isinstance(each, str | Path) for each in posts):
        return find_files([str(each) for each in posts], setting="posts")
    # Read as a file, a frame gets the same cleaning and the same messages.
    path = scratch / "frame.parquet"
    pl.DataFrame(posts).write_parquet(path)
    return [path]
