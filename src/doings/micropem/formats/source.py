"""What reading one monitor file gives, whatever its format."""

from dataclasses import dataclass, field

import polars as pl


@dataclass
class Hints:
    """The settings that decide what a file leaves open. Notes which of them a file needed."""

    date_order: str | None = None
    temperature_unit: str | None = None
    used: dict[str, str | None] = field(default_factory=dict)

    def ask(self, setting: str) -> str | None:
        self.used[setting] = getattr(self, setting)
        return self.used[setting]


@dataclass(frozen=True)
class Facts:
    """All that a file says beside its samples. Plain values, since it is stored as JSON."""

    rows: dict[str, int]
    """The file's data rows by verdict."""
    participants: list[str] = field(default_factory=list)
    """Those that a tidy table's column names."""
    header_participant: str | None = None
    device: dict[str, str] = field(default_factory=dict)
    messages: list[tuple[str | None, str]] = field(default_factory=list)
    """ISO time and text, in the file's order."""
    stop_reason: str | None = None
    flow_set_point: float | None = None
    off_seconds: float = 0
    """The pause of the duty cycle."""
    date_order: str | None = None
    temperature_unit: str | None = None


@dataclass(frozen=True)
class MonitorFile:
    samples: pl.DataFrame
    facts: Facts
