"""Figures of the experiment with all classes, drawn from the tables of results."""

from collections.abc import Iterator

import polars as pl
from matplotlib.figure import Figure

from doings.classification.plots import draw_confusion, draw_curves, draw_scores
from doings.figures import COLOURS
from doings.settings.yelp import NETWORKS

_SPLITS = {"business": "Unseen businesses", "random": "Random split"}


def draw_all(
    accuracy: pl.DataFrame, confusion: pl.DataFrame, curves: pl.DataFrame
) -> Iterator[tuple[str, Figure]]:
    """Each figure with its name."""
    label = f"Accuracy over {accuracy['classes'][0]} classes (%, 95% interval)"
    yield "accuracy", draw_scores(_by_split(accuracy), "accuracy", label=label)

    share = 100 * pl.col("reviews") / pl.sum("reviews").over("model", "activity")
    for split, (title, table) in zip(_SPLITS, _by_split(confusion).items(), strict=True):
        models = table.with_columns(actual="activity", share=share).partition_by("model")
        panels = {model["model"][0]: model for model in models}
        figure = draw_confusion(panels, table["activity"].unique().sort().to_list())
        figure.suptitle(title)
        yield f"confusion_{split}", figure

    if len(curves):
        panels = _by_split(curves.rename({"dev_accuracy": "dev_score"}))
        yield "curves", draw_curves(panels, dict(zip(NETWORKS, COLOURS, strict=False)))


def _by_split(table: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of the experiment with all classes, by their split's title."""
    rows = table.filter(classes=pl.max("classes"))
    return {title: rows.filter(split=split) for split, title in _SPLITS.items()}
