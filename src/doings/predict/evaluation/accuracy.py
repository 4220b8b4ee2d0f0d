"""Per-class accuracy: how often a class is among a user's k likeliest, averaged over classes."""

from collections.abc import Sequence

import numpy as np

K_EVAL = {
    "top50": (1, 2, 3, 5, 10, 25),
    "all": (1, 2, 3, 5, 10, 25, 50, 75, 100, 200, 300),
}
_BLOCK_CELLS = 1 << 20


def top_k_hits(
    probabilities: np.ndarray, users: np.ndarray, labels: np.ndarray, k_eval: Sequence[int]
) -> np.ndarray:
    """Targets by `k_eval`: whether a target's label is among the likeliest of its user's row.

    A tie across the cut gives the chance of a hit, so a constant model scores k over the classes.
    """
    ahead, tied = np.empty((2, len(users), 1))
    step = max(1, _BLOCK_CELLS // probabilities.shape[1])
    for start in range(0, len(users), step):
        block = slice(start, start + step)
        rows = probabilities[users[block]]
        own = probabilities[users[block], labels[block], None]
        ahead[block, 0] = (rows > own).sum(axis=1, dtype=np.int32)
        tied[block, 0] = (rows == own).sum(axis=1, dtype=np.int32)
    return np.clip((np.asarray(k_eval) - ahead) / tied, 0, 1)


def per_class_accuracy(hits: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The mean in per cent of each column of `hits`. Each class with a target counts the same."""
    _, member, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    return 100 * (1 / sizes[member]) @ hits / len(sizes)
