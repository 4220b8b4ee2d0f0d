"""The scores as a run prints them. The workflow imports this, so it needs nothing heavy."""

import csv
from pathlib import Path

from tabulate import tabulate


def summarise_scores(path: Path) -> str:
    """The content of `acr.tsv`, for a terminal."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    table = tabulate(
        [
            {
                "task": row["task"],
                "model": row["model"],
                "ACR": row["acr"],
                "95% interval": f"{float(row['ci_low']):.1f} to {float(row['ci_high']):.1f}",
                **{column: row[column] for column in ("users", "targets", "classes")},
            }
            for row in rows
        ],
        headers="keys",
        floatfmt=".1f",
    )
    lines = [f"Average comparison rank, from {path} (chance is 50, lower is better):", "", table]
    if rows[0]["dataset"] == "demo":
        lines += ["", "These scores are of the generated demo. Set `posts` to study your own data."]
    return "\n".join(lines)
