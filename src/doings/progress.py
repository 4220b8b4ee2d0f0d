"""Progress of long steps, on a terminal or in a cluster's log."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(
    items: Iterable[Any] | None = None, *, label: str, unit: str, total: float | None = None
) -> tqdm:
    """A bar that appears only once a step proves slow, and spares a log file its redrawing."""
    timing = {"mininterval": 0.5, "leave": False} if sys.stderr.isatty() else {"mininterval": 30}
    return tqdm(items, desc=f"  {label}", unit=f" {unit}", total=total, delay=3, **timing)
