"""Sequences of unequal length, laid out so that an LSTM computes no padding.

The sequences are sorted by length and cut into tiles. The LSTM reads one tile after another, a
step at a time, and a sequence leaves the tile when it ends.
"""

from typing import NamedTuple

import numpy as np

# A tile of this many sequences keeps the tensors of one step within a CPU core's cache.
CPU_TILE = 256


class Packed(NamedTuple):
    """Int32 vectors. A slot is one token of one sequence; slots are ordered by step."""

    words: np.ndarray
    """The distinct tokens."""
    forward: np.ndarray
    """By slot, an index into `words`."""
    backward: np.ndarray
    """The same, with each sequence reversed."""
    sequences: np.ndarray
    """By slot, the sequence that it belongs to."""
    sizes: np.ndarray
    """By step, how many slots it has."""
    continuing: np.ndarray
    """By step, how many of its sequences go on. They are its first ones."""
    finish: np.ndarray
    """By sequence, its place in the order of ending, from 1. An empty sequence has 0."""


def pack(tokens: np.ndarray, lengths: np.ndarray, *, tile: int = CPU_TILE) -> Packed:
    """Pack sequences that lie end to end in `tokens`."""
    lengths = np.asarray(lengths, np.int64)
    by_length = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    tile_starts = np.arange(0, len(by_length), tile)
    tile_steps = lengths[by_length[tile_starts]]
    step_time = positions(tile_steps)
    step_start = np.repeat(tile_starts, tile_steps)

    def longer_than(time: np.ndarray) -> np.ndarray:
        return np.clip(np.searchsorted(-lengths[by_length], -time) - step_start, 0, tile)

    sizes = longer_than(step_time)
    sequences = by_length[np.repeat(step_start, sizes) + positions(sizes)]
    read = np.repeat(step_time, sizes)
    left = lengths[sequences] - 1 - read
    first = (np.cumsum(lengths) - lengths)[sequences]
    finish = np.zeros_like(lengths)
    finish[sequences[left == 0]] = np.arange(1, len(by_length) + 1)
    words, indices = np.unique(tokens, return_inverse=True)
    forward, backward = indices[first + read], indices[first + left]
    fields = (words, forward, backward, sequences, sizes, longer_than(step_time + 1), finish)
    return Packed(*(field.astype(np.int32) for field in fields))


def positions(lengths: np.ndarray) -> np.ndarray:
    """Count from 0 within each run.

    >>> positions(np.array([2, 0, 3]))
    array([0, 1, 0, 1, 2])
    """
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
