"""Comparison ranks: the share of other users to whom a model gives a target's label more readily.

The paper draws 999 others for each target. Comparing with all of them gives the exact mean of
those draws, and is quicker than drawing.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

_BLOCK_LABELS = 32


@dataclass(frozen=True)
class Ranks:
    of_target: np.ndarray
    """Per cent of the others who are ahead. NaN where every user has the target's label."""
    as_other: np.ndarray
    """Users by kinds of target: how far the sum of others' ranks falls without the user."""


def comparison_ranks(
    probabilities: np.ndarray, users: np.ndarray, labels: np.ndarray, kinds: np.ndarray
) -> Ranks:
    """Rank each target's user, a row of `probabilities`, among the rows without that label.

    Ties count half. `kinds`, targets by kinds, marks the sets of targets that will be averaged.
    """
    ranks = np.full(len(users), np.nan)
    as_other = np.zeros((len(probabilities), kinds.shape[1]))
    for column, targets in _by_label(probabilities, labels):
        holders = np.unique(users[targets])
        others = len(column) - len(holders)
        if not others:
            continue
        levels, level = np.unique(column[users[targets]], return_inverse=True)
        # Even slots lie between the targets' scores, and odd ones on them.
        below = np.searchsorted(levels, column)
        slot = 2 * below + (levels.take(below, mode="clip") == column)
        slots, own = 2 * len(levels) + 1, 2 * level + 1
        slot[holders] = slots
        in_slot = np.bincount(slot, minlength=slots + 1)[:slots]
        ranks[targets] = 100 * (others - _half_cumsum(in_slot)[own]) / others

        if others > 1:
            members = np.zeros((slots, kinds.shape[1]))
            np.add.at(members, own, kinds[targets])
            excess = 100 * _half_cumsum(members) - ranks[targets] @ kinds[targets]
            as_other += np.pad(excess / (others - 1), ((0, 1), (0, 0))).take(slot, axis=0)
    return Ranks(ranks, as_other)


def average_comparison_rank(
    probabilities: np.ndarray, users: np.ndarray, labels: np.ndarray
) -> float:
    """The ACR of one set of users. Chance is 50, and lower is better."""
    no_kinds = np.empty((len(users), 0))
    return float(np.nanmean(comparison_ranks(probabilities, users, labels, no_kinds).of_target))


def _half_cumsum(counts: np.ndarray) -> np.ndarray:
    """All that lies in lower slots, and half of what lies in the same one."""
    return np.cumsum(counts, axis=0) - counts / 2


def _by_label(
    probabilities: np.ndarray, labels: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each label's column and targets. Columns are copied in blocks, which suits the cache."""
    order = np.argsort(labels, kind="stable")
    present, starts = np.unique(labels[order], return_index=True)
    targets = np.split(order, starts[1:])
    for start in range(0, len(present), _BLOCK_LABELS):
        block = slice(start, start + _BLOCK_LABELS)
        columns = np.ascontiguousarray(probabilities.take(present[block], axis=1).T)
        yield from zip(columns, targets[block], strict=True)
