"""What reading one monitor file gives, whatever its format."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import polars as pl


@dataclass(frozen=True)
class MonitorFile:
    path: Path
    samples: pl.LazyFrame
    """The columns of SAMPLES."""
    rows: dict[str, int]
    """The file's data rows by verdict."""
    date_order: str | None
    """None if it made no difference."""
    temperature_unit: str | None
    name: str = ""
    """The file's name, with as many of its folders as tell it from the others."""
    participants: list[str] = field(default_factory=list)
    """Those that a tidy table's column names."""
    header_participant: str | None = None
    device: dict[str, str] = field(default_factory=dict)
    messages: list[tuple[datetime | None, str]] = field(default_factory=list)
    stop_reason: str | None = None
    flow_set_point: float | None = None
    off_seconds: float = 0
    """The pause of the duty cycle."""
