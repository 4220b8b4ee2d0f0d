"""The page itself. Jinja escapes all that it is given, so users' text stays text."""

import base64
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from doings.clusters.describing import SEPARATOR
from doings.report import cluster_map, paper
from doings.report.findings import findings
from doings.report.provenance import versions
from doings.report.results import Results

_TEMPLATES = Path(__file__).parent / "data"
_DIFFERENCES_A_GROUP = 5


def render(
    results: Results, figures: Mapping[str, bytes], *, settings: Mapping[str, str], demo: bool
) -> str:
    """One page that needs no other file. `figures` are SVG files by name."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": _number, "listed": _listed, "percent": "{:.0%}".format}
    environment.globals |= {
        "results": results,
        "figures": {name: base64.b64encode(svg).decode() for name, svg in figures.items()},
        "paper": paper,
    }
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        findings=list(findings(results)),
        differences=_differences(results.without_mixed("groups")) if "groups" in results else [],
        map_size=(cluster_map.WIDTH, cluster_map.HEIGHT),
        settings=settings,
        versions=versions(),
        demo=demo,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _differences(groups: pl.DataFrame) -> list[dict[str, Any]]:
    """The best supported of the activities that each group reports more than the rest."""
    more = groups.filter(pl.col("q_value") < 0.05, pl.col("odds_ratio") > 1)
    by_group = more.group_by("variable", "group", maintain_order=True)
    return by_group.head(_DIFFERENCES_A_GROUP).to_dicts()


def _number(value: float | None, decimals: int = 1) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{decimals}f}"


def _listed(cell: str | None) -> list[str]:
    return cell.split(SEPARATOR) if cell else []
