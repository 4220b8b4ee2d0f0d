"""Which phrases the clusters are fitted on."""

import numpy as np


def draw_phrases(counts: np.ndarray, most: int, *, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The rising rows of at most `most` phrases, and how many occurrences each stands for.

    This is priority sampling: a frequent phrase is always drawn and keeps its count, while a rare
    one stands in for those left out, so that sums over the sample are unbiased.
    """
    if len(counts) <= most:
        return np.arange(len(counts)), counts.astype(np.float64)
    priorities = counts / (1 - np.random.default_rng(seed).random(len(counts)))
    threshold = np.partition(priorities, -most - 1)[-most - 1]
    rows = np.flatnonzero(priorities > threshold)
    return rows, np.maximum(counts[rows], threshold)
