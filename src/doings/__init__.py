"""Learn what people do from what they write."""

from importlib import import_module
from pathlib import Path
from typing import Any

__all__ = ["load_model", "load_network"]


def load_model(folder: str | Path, *, threads: int | None = None) -> Any:
    """Open a study's `results/model` as a `doings.predict.bundle.predictor.Predictor`.

    Its `predict(posts)` scores new people and labels their activities.
    """
    # Imported by name, so that neither a dry run nor a rule's fingerprint of its code follows it.
    return import_module("doings.predict.bundle.predictor").Predictor(folder, threads=threads)


def load_network(folder: str | Path) -> Any:
    """Open a study's `results/networks/{task}/{model}/{fold}`, to `predict()` its participants."""
    return import_module("doings.predict.paper.model").load_network(folder)
