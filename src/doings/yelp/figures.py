"""Figures of the experiment with all classes, drawn from the tables of results."""

import math

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from doings.figures import new_figure

SPLIT_TITLES = {"business": "Unseen businesses", "random": "Random split"}


def draw_accuracy(accuracy: pl.DataFrame) -> Figure:
    figure = new_figure(height=3)
    axes = figure.subplots()
    table = _all_classes(accuracy)
    models = table["model"].unique(maintain_order=True).to_list()
    for offset, (split, title) in zip((-0.15, 0.15), SPLIT_TITLES.items(), strict=True):
        rows, places = table.filter(split=split), np.arange(len(models)) + offset
        (dots,) = axes.plot(rows["accuracy"], places, "o", label=title)
        axes.hlines(places, rows["ci_low"], rows["ci_high"], color=dots.get_color())
    axes.set_yticks(range(len(models)), models)
    axes.invert_yaxis()
    axes.set(xlim=(0, 100), xlabel=f"Accuracy over {table['classes'][0]} classes (%, 95% interval)")
    axes.legend(loc="upper left")
    return figure


def draw_confusion(confusion: pl.DataFrame, split: str) -> Figure:
    """A heat map for each model. Rows are actual activities, and each adds up to 100%."""
    table = _all_classes(confusion).filter(split=split)
    names = table["activity"].unique(maintain_order=True).to_list()
    models = table.partition_by("model")
    columns = min(len(models), 4)
    rows = math.ceil(len(models) / columns)
    figure = new_figure(width=2.4 + 2 * columns, height=0.6 + 2.3 * rows)
    panels = figure.subplots(rows, columns, squeeze=False).ravel()
    numbers = np.arange(1, len(names) + 1)
    for place, (axes, model) in enumerate(zip(panels, models, strict=False)):
        counts = model["reviews"].to_numpy().reshape(len(names), -1)
        shares = 100 * counts / counts.sum(axis=1, keepdims=True)
        mesh = axes.pcolormesh(numbers, numbers, shares, cmap="Blues", vmin=0, vmax=100)
        axes.set(title=model["model"][0], xticks=numbers, yticks=[], aspect="equal")
        if place % columns == 0:
            axes.set_yticks(numbers, [f"{name} {n}" for n, name in enumerate(names, 1)])
        axes.invert_yaxis()
        axes.tick_params(labelsize=6.5, length=0)
    for axes in panels[len(models) :]:
        axes.set_axis_off()
    figure.colorbar(mesh, ax=list(panels), shrink=0.6, label="Share of the row's reviews (%)")
    figure.suptitle(f"{SPLIT_TITLES[split]}: actual (rows) and predicted (columns)", size=10)
    return figure


def draw_curves(curves: pl.DataFrame) -> Figure:
    """The networks' accuracy and loss by epoch. A dot marks the epoch that was kept."""
    figure = new_figure(height=5)
    panels = figure.subplots(2, 2, sharex="col", sharey="row")
    for (top, bottom), (split, title) in zip(panels.T, SPLIT_TITLES.items(), strict=True):
        for curve in _all_classes(curves).filter(split=split).partition_by("model"):
            epochs, kept = curve["epoch"], curve["kept"].to_list()
            (line,) = top.plot(
                epochs, curve["dev_accuracy"], "o-", markevery=kept, label=curve["model"][0]
            )
            bottom.plot(epochs, curve["dev_loss"], color=line.get_color())
            bottom.plot(epochs, curve["train_loss"], ":", color=line.get_color())
        top.set_title(title)
        bottom.set_xlabel("Epoch")
    panels[0, 0].set_ylabel("Accuracy on dev reviews (%)")
    panels[1, 0].set_ylabel("Loss (dev solid, training dotted)")
    panels[0, 1].legend()
    return figure


def _all_classes(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("classes") == pl.max("classes"))
