"""The results that a report is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from doings.funnel import KEPT, READ

# The model that leads is fixed beforehand, since the best of several looks better than it is.
_LEADING_MODELS = ("semantic", "full_T-ap")


@dataclass(frozen=True)
class Results:
    """Shareable tables by name. One that the study does not have is absent."""

    tables: Mapping[str, pl.DataFrame]

    def __contains__(self, name: str) -> bool:
        return name in self.tables and not self.tables[name].is_empty()

    def __getitem__(self, name: str) -> pl.DataFrame:
        return self.tables[name]

    def count(self, stage: str, reason: str = KEPT) -> int:
        return int(self["funnel"].filter(stage=stage, reason=reason)["count"].sum())

    def without_mixed(self, name: str) -> pl.DataFrame:
        """A table's rows about clusters that have a true name, with the name's `coverage`."""
        named = self["clusters"].filter(~pl.col("mixed")).select("cluster", "coverage")
        return self[name].join(named, on="cluster", maintain_order="left")

    def leading_score(self) -> dict[str, Any]:
        """The row of `acr` that the report opens with."""
        rows = {row["model"]: row for row in self["acr"].filter(task="all").to_dicts()}
        return rows[next(model for model in (*_LEADING_MODELS, *rows) if model in rows)]

    def stages(self) -> list[dict[str, Any]]:
        """All funnels with one entry a stage: `read`, `kept`, and `dropped` by reason."""
        funnels = [table for name, table in self.tables.items() if name.endswith("funnel")]
        stages = []
        for (stage, unit), rows in pl.concat(funnels).group_by(
            "stage", "unit", maintain_order=True
        ):
            counts = dict(rows.select("reason", "count").iter_rows())
            ends = {end: counts.pop(end) for end in (READ, KEPT)}
            dropped = {reason: count for reason, count in counts.items() if count}
            stages.append({"stage": stage, "unit": unit, **ends, "dropped": dropped})
        return stages
