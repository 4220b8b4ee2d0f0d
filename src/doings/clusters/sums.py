"""Adding up the vectors of each cluster."""

import numpy as np
from scipy.sparse import csc_array


def cluster_sums(
    vectors: np.ndarray, labels: np.ndarray, weights: np.ndarray, k: int
) -> np.ndarray:
    """Weighted sums in one pass, which does not read the vectors whose weight is zero."""
    used = weights != 0
    starts = np.concatenate([[0], np.cumsum(used)])
    membership = (weights[used].astype(np.float32), labels[used], starts)
    return csc_array(membership, shape=(k, len(vectors))) @ vectors


def lengths(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one. A row of zeros stays as it is."""
    return vectors / np.maximum(lengths(vectors), 1e-20)[:, None]
