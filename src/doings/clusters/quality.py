"""The paper's four scores of a clustering, from the clusters' means instead of pairs of phrases."""

from collections.abc import Iterator

import numpy as np

from doings.clusters.nearest import squared_distances
from doings.clusters.sums import cluster_sums

_BLOCK = 512


def quality_scores(vectors: np.ndarray, labels: np.ndarray, sample: np.ndarray) -> dict[str, float]:
    """Scores of unit vectors, each counted once. The silhouette is that of the rows in `sample`."""
    sizes = np.bincount(labels)
    count, k = len(labels), len(sizes)
    means = cluster_sums(vectors, labels, np.ones(count), k) / sizes[:, None]
    squares = squared_distances(vectors, means, labels).astype(np.float64)
    within = squares.sum()
    centre = np.average(means, axis=0, weights=sizes)
    between = np.sum(sizes * np.square(means - centre).sum(axis=1))
    return {
        "within_variance": within / count,
        "silhouette": _silhouettes(vectors[sample], labels[sample], means, sizes).mean(),
        "calinski_harabasz": between * (count - k) / (within * (k - 1)) if within else np.nan,
        "davies_bouldin": _davies_bouldin(means, np.bincount(labels, np.sqrt(squares)) / sizes),
    }


def _silhouettes(
    vectors: np.ndarray, labels: np.ndarray, means: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The mean cosine distance to a cluster's phrases is one less the product with their mean."""
    own, other = np.empty((2, len(vectors)))
    for block, products in _products(vectors, means):
        at_own = np.arange(len(products)), labels[block]
        own[block] = 1 - products[at_own]
        products[at_own] = -np.inf
        other[block] = 1 - products.max(axis=1)
    peers = sizes[labels] - 1
    own *= sizes[labels] / np.maximum(peers, 1)
    return np.where(peers > 0, (other - own) / np.maximum(own, other), 0)


def _davies_bouldin(means: np.ndarray, radii: np.ndarray) -> float:
    squares = np.square(means).sum(axis=1)
    worst = np.empty(len(means))
    for block, products in _products(means, means):
        gaps = squares[block, None] + squares - 2 * products
        np.fill_diagonal(gaps[:, block], np.inf)
        worst[block] = ((radii[block, None] + radii) / np.sqrt(gaps)).max(axis=1)
    return float(worst.mean())


def _products(vectors: np.ndarray, means: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    for start in range(0, len(vectors), _BLOCK):
        block = slice(start, start + _BLOCK)
        yield block, vectors[block] @ means.T
