"""Sequences of unequal length, laid out so that an LSTM computes next to no padding.

The sequences are sorted by length and cut into tiles. The LSTM reads one tile after another, and
leaves each when its longest sequence ends. XLA compiles anew for every shape, so the arrays are
filled up to a few round sizes; the LSTM never reads that filling.
"""

import math
from typing import NamedTuple

import numpy as np

# A narrow tile keeps its states within a CPU core's cache. A GPU wants few, wide steps.
CPU_TILE, GPU_TILE = 64, 1024


class Packed(NamedTuple):
    """Int32 arrays. A lane is the place of one sequence in its tile."""

    vocabulary: np.ndarray
    """The distinct token ids, then zeros."""
    forward: np.ndarray
    """(tiles, steps, lanes): an index into `vocabulary`."""
    backward: np.ndarray
    """The same, with each sequence reversed."""
    lengths: np.ndarray
    """(tiles, lanes), longest first. A free lane has 0."""
    lanes: np.ndarray
    """(n_sequences,): each one's lane, counted through all tiles."""


def pack(tokens: np.ndarray, lengths: np.ndarray, *, tile: int = CPU_TILE) -> Packed:
    """Pack sequences that lie end to end in `tokens`, `tile` of them side by side."""
    lengths = np.asarray(lengths, np.int64)
    tiles = 4 if len(lengths) <= 4 * tile else _round_up(len(lengths) / tile, 4096 // tile, 2)
    steps = _round_up(lengths.max(initial=0), 64, 2)
    lanes = np.empty(len(lengths), np.int32)
    lanes[np.argsort(-lengths, kind="stable")] = np.arange(len(lengths))
    by_lane = np.zeros(tiles * tile, np.int32)
    by_lane[lanes] = lengths

    occurs = np.bincount(tokens) > 0
    ids, indices = np.flatnonzero(occurs), np.cumsum(occurs, dtype=np.int32)[tokens] - 1
    first = lanes // tile * steps * tile + lanes % tile
    offsets = positions(lengths) * tile
    forward, backward = np.zeros((2, tiles, steps, tile), np.int32)
    forward.put(np.repeat(first, lengths) + offsets, indices)
    backward.put(np.repeat(first + (lengths - 1) * tile, lengths) - offsets, indices)
    vocabulary = np.pad(ids.astype(np.int32), (0, _round_up(len(ids), 1024, 1.5) - len(ids)))
    return Packed(vocabulary, forward, backward, by_lane.reshape(tiles, tile), lanes)


def positions(lengths: np.ndarray) -> np.ndarray:
    """Count from 0 within each run.

    >>> positions(np.array([2, 0, 3]))
    array([0, 1, 0, 1, 2])
    """
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def _round_up(needed: float, size: int, growth: float) -> int:
    while size < needed:
        size = math.ceil(size * growth)
    return size
