"""The score tables of one task."""

from collections.abc import Mapping

import polars as pl

from doings.predict.evaluation.intervals import Estimate
from doings.predict.evaluation.scoring import KINDS, Scores

REFERENCE = "semantic"


def acr_table(scores: Mapping[str, Scores]) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "model": model,
            **_with_interval(each.acr, "acr"),
            "users": each.acr.users,
            "targets": each.acr.targets,
        }
        for model, each in scores.items()
    )


def accuracy_table(scores: Mapping[str, Scores]) -> pl.DataFrame:
    return pl.DataFrame(
        {"model": model, "k_eval": k_eval, "accuracy": accuracy}
        for model, each in scores.items()
        for k_eval, accuracy in each.accuracy.items()
    )


def comparison_table(scores: Mapping[str, Scores]) -> pl.DataFrame:
    """Each model's ACR less the reference's, and its ACR for new and for repeated activities."""
    reference = scores.get(REFERENCE)
    rows = []
    for model, each in scores.items():
        difference = each.acr - reference.acr if reference else None
        row = {"model": model, "acr": each.acr.value}
        row |= _with_interval(difference, "difference", least=-100)
        for kind in KINDS:
            estimate = each.by_kind.get(kind)
            row |= _with_interval(estimate, f"acr_{kind}", prefix=f"{kind}_")
            row[f"targets_{kind}"] = estimate.targets if estimate else None
        rows.append(row)
    return pl.DataFrame(rows)


def _with_interval(
    estimate: Estimate | None, name: str, *, prefix: str = "", least: float = 0
) -> dict[str, float | None]:
    names = (name, f"{prefix}ci_low", f"{prefix}ci_high")
    if estimate is None:
        return dict.fromkeys(names)
    value, margin = estimate.value, estimate.margin
    bounds = max(value - margin, float(least)), min(value + margin, 100.0)
    return dict(zip(names, (value, *bounds), strict=True))
