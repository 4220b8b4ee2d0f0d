"""The nearest centroids of vectors, the same whatever the batch and the number of threads."""

from collections.abc import Callable

import faiss
import numpy as np

CANDIDATES = 6
_BLOCK = 16_384
# FAISS exports these two, but its type stubs omit them.
_PRODUCTS = faiss.fvec_inner_products_by_idx  # type: ignore[attr-defined]
_DISTANCES = faiss.fvec_L2sqr_by_idx  # type: ignore[attr-defined]


def assign(vectors: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """The row of `centroids` that is nearest to each vector. Both hold unit rows."""
    return best_of(vectors, centroids, shortlist(vectors, centroids))[0]


def shortlist(vectors: np.ndarray, centroids: np.ndarray, size: int = CANDIDATES) -> np.ndarray:
    """For each vector, its `size` nearest centroids by a search of them all."""
    size = min(size, len(centroids))
    rounded = _rounded(centroids)
    found = np.empty((len(vectors), size), dtype=np.int64)
    for start in range(0, len(vectors), _BLOCK):
        block = slice(start, start + _BLOCK)
        found[block] = faiss.knn(
            _rounded(vectors[block]), rounded, size, faiss.METRIC_INNER_PRODUCT
        )[1]
    return found


def best_of(
    vectors: np.ndarray, centroids: np.ndarray, candidates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each vector, the nearest centroid in its row of `candidates`, and its cosine."""
    cosines = inner_products(vectors, centroids, candidates)
    best = np.arange(len(vectors)), cosines.argmax(axis=1)
    return candidates[best].astype(np.int32), cosines[best]


def inner_products(vectors: np.ndarray, others: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Of each vector with its own one or more `rows` of `others`. Row -1 gives minus infinity."""
    return _by_row(_PRODUCTS, vectors, others, rows)


def squared_distances(vectors: np.ndarray, others: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """From each vector to its own one or more `rows` of `others`."""
    return _by_row(_DISTANCES, vectors, others, rows)


def _by_row(
    measure: Callable[..., None], vectors: np.ndarray, others: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    vectors = np.ascontiguousarray(vectors, dtype=np.float32)
    others = np.ascontiguousarray(others, dtype=np.float32)
    rows = np.ascontiguousarray(rows, dtype=np.int64)
    measures = np.empty(rows.shape, dtype=np.float32)
    if rows.size:
        pointers = map(faiss.swig_ptr, (measures, vectors, others, rows))
        measure(*pointers, vectors.shape[1], len(rows), rows.size // len(rows))
    return measures


def _rounded(vectors: np.ndarray) -> np.ndarray:
    """Whole numbers so small that float32 sums their products exactly, in whatever order."""
    scaled = vectors * np.float32(4000)
    return np.rint(scaled, out=scaled)
