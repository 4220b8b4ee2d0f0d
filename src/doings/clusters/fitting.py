"""From the table of phrase vectors to the tables of the sweep."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from doings.clusters.kmeans import Clustering, sweep
from doings.clusters.nearest import assign
from doings.clusters.quality import quality_scores
from doings.clusters.sampling import draw_phrases
from doings.encoding.embeddings import embedding_blocks, read_vectors
from doings.errors import InputError
from doings.progress import progress
from doings.schemas import ASSIGNMENTS
from doings.settings.clustering import ClusteringSettings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sweep:
    clusterings: list[Clustering]
    quality: pl.DataFrame
    rows: np.ndarray
    """The rows of the embeddings that were fitted on, which the clusterings' labels follow."""
    phrases: int

    def centroids(self) -> pl.DataFrame:
        """`k`, `cluster` and `centroid`."""
        return pl.concat(
            pl.DataFrame({"centroid": each.centroids}).select(
                k=pl.lit(each.k, pl.Int32),
                cluster=pl.int_range(each.k, dtype=pl.Int32),
                centroid="centroid",
            )
            for each in self.clusterings
        )


def fit_sweep(
    embeddings: str | Path, sizes: Sequence[int], settings: ClusteringSettings, *, seed: int
) -> Sweep:
    """Cluster and score at each of `sizes` that the phrases suffice for."""
    counts = pl.read_parquet(embeddings, columns=["count"]).to_series().to_numpy()
    rows, weights = draw_phrases(counts, settings.max_phrases, seed=seed)
    vectors = read_vectors(embeddings, rows)
    sample = np.random.default_rng(seed).permutation(len(rows))[: settings.silhouette_phrases]
    clusterings, scores = [], []
    growing = sweep(vectors, weights, sizes, steps=settings.steps, seed=seed)
    for each in progress(growing, label="Clustering", unit="sizes", total=len(sizes)):
        clusterings.append(each)
        scores.append({"k": each.k, **quality_scores(vectors, each.labels, sample)})
    if not clusterings:
        raise InputError(
            f"The {len(rows)} distinct activity phrases are too few, or too alike, for the "
            f"smallest clustering (k = {sizes[0]}). Set `match: any` to use every "
            '"I <past tense>" phrase, or add posts or queries.'
        )
    if len(clusterings) < len(sizes):
        stop = f"The sweep stops at k = {clusterings[-1].k}: {len(rows):,} distinct phrases"
        log.warning("%s are too few for k = %d.", stop, sizes[len(clusterings)])
    log.info("Fitted the clusters on %d of %d distinct phrases", len(rows), len(counts))
    return Sweep(clusterings, pl.DataFrame(scores).fill_nan(None), rows, len(counts))


def write_assignments(fitted: Sweep, embeddings: str | Path, path: str | Path) -> None:
    """Give every phrase its cluster at every k. Those not fitted on are assigned as they pass."""
    schema = pl.DataFrame(schema=ASSIGNMENTS).to_arrow().schema
    writer = pq.ParquetWriter(path, schema, use_dictionary=["k", "cluster"], compression="zstd")
    with writer, progress(label="Assigning", unit="phrases", total=fitted.phrases) as bar:
        start = 0
        for phrases, vectors in embedding_blocks(embeddings):
            here = slice(*np.searchsorted(fitted.rows, [start, start + len(phrases)]))
            known = np.zeros(len(phrases), dtype=bool)
            known[fitted.rows[here] - start] = True
            others = vectors[~known]
            for each in fitted.clusterings:
                labels = np.empty(len(phrases), dtype=np.int32)
                labels[known] = each.labels[here]
                if len(others):
                    labels[~known] = assign(others, each.centroids)
                # A row group for each k lets a reader of one k skip the others.
                block = phrases.to_frame().with_columns(k=pl.lit(each.k, pl.Int32), cluster=labels)
                writer.write_table(block.to_arrow())
            start += len(phrases)
            bar.update(len(phrases))
