"""The monitor's zero, from the minutes that it ran on a HEPA filter before and after a run."""

from dataclasses import dataclass

import numpy as np

_SHORTEST_SECONDS = 180
_LONGEST_SECONDS = 1800
# In µg/m³. On a filter, readings stay within one step of the converter, which is 2 to 3.
_NOISE = 4


@dataclass(frozen=True)
class Zero:
    start_level: float | None
    end_level: float | None
    on_filter: np.ndarray
    baseline: np.ndarray
    """What to subtract from each reading: one level, or a straight line between two."""


def find_zero(seconds: np.ndarray, pm: np.ndarray) -> Zero:
    """`seconds` must ascend. Without a stretch at either end, the baseline is 0."""
    leading = _flat_opening(seconds - seconds[0], pm)
    trailing = _flat_opening(seconds[-1] - seconds[::-1], pm[::-1])
    stretches = [slice(0, leading), slice(len(pm) - trailing, len(pm))]
    levels = [float(pm[each].mean()) if pm[each].size else None for each in stretches]
    found = [
        (seconds[s].mean(), z) for s, z in zip(stretches, levels, strict=True) if z is not None
    ]
    on_filter = np.zeros(len(pm), bool)
    on_filter[stretches[0]] = on_filter[stretches[1]] = True
    baseline = np.interp(seconds, *np.transpose(found)) if found else np.zeros(len(pm))
    return Zero(levels[0], levels[1], on_filter, baseline)


def _flat_opening(elapsed: np.ndarray, pm: np.ndarray) -> int:
    """How many readings stay level before PM steps up and stays up: 0 if too few or too many."""
    level = np.median(pm[elapsed < _SHORTEST_SECONDS])
    length = int(np.argmax(np.abs(pm - level) > _NOISE))
    if not _SHORTEST_SECONDS <= elapsed[length] <= _LONGEST_SECONDS:
        return 0
    after = pm[length:][elapsed[length:] < elapsed[length] + _SHORTEST_SECONDS]
    return length if np.median(after) > level + _NOISE / 2 else 0
