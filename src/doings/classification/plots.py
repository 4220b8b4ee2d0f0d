"""Plots of classifiers' scores, confusion and training."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
import polars.selectors as cs
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from doings.figures import new_figure, with_legend


def draw_scores(splits: Mapping[str, pl.DataFrame], score: str, *, label: str) -> Figure:
    """Each `model`'s `score` in per cent, from `ci_low` to `ci_high`, on two splits by title."""
    models = pl.concat(splits.values())["model"].unique(maintain_order=True).to_list()
    figure = new_figure(height=1.3 + 0.3 * len(models))
    axes = figure.subplots()
    for offset, (title, rows) in zip((-0.15, 0.15), splits.items(), strict=True):
        places = [models.index(model) + offset for model in rows["model"]]
        (dots,) = axes.plot(rows[score], places, "o", label=title, markersize=4)
        axes.hlines(places, rows["ci_low"], rows["ci_high"], color=dots.get_color())
    axes.set_yticks(range(len(models)), models)
    axes.set(xlim=(0, 102), ylim=(len(models) - 0.5, -0.5), xlabel=label)
    return with_legend(figure)


def draw_confusion(panels: Mapping[str, pl.DataFrame], classes: Sequence[str]) -> Figure:
    """A heat map of the `share` of `actual` by `predicted` in `classes`, for each titled table."""
    columns = min(len(panels), 3)
    rows, side = math.ceil(len(panels) / columns), max(2.4, 0.2 * len(classes))
    figure = new_figure(width=1.8 + side * columns, height=0.4 + (side + 0.4) * rows)
    numbers = np.arange(1, len(classes) + 1)
    for place, (title, table) in enumerate(panels.items()):
        cells = {(a, b): share for a, b, share in table["actual", "predicted", "share"].rows()}
        shares = np.array([[cells.get((a, b), 0) for b in classes] for a in classes])
        axes = figure.add_subplot(rows, columns, place + 1, title=title, xticks=numbers, yticks=[])
        axes.pcolormesh(numbers, numbers, shares, cmap="Blues", vmin=0, vmax=100)
        for y, x in np.argwhere(shares > 0.5):
            text = axes.text(x + 1, y + 1, f"{shares[y, x]:.0f}", ha="center", va="center", size=7)
            text.set_color("white" if shares[y, x] > 55 else "black")
        if place % columns == 0:
            axes.set_yticks(numbers, [f"{name} {n}" for n, name in enumerate(classes, 1)])
        axes.invert_yaxis()
        axes.tick_params(labelsize=8, length=0)
    figure.supxlabel("Actual (rows) and predicted (columns), in % of the row", size="medium")
    return figure


def draw_curves(panels: Mapping[str, pl.DataFrame], colours: Mapping[str, ColorType]) -> Figure:
    """For each titled table, `train_loss`, `dev_loss` and `dev_score` by `epoch`.

    Each `model`, and each `fold` if there are any, has a line, with a dot at the epoch `kept`.
    """
    figure = new_figure(height=4.4)
    grid = figure.subplots(2, len(panels), squeeze=False, sharex="col")
    for (loss, score), (title, table) in zip(grid.T, panels.items(), strict=True):
        for run in table.partition_by(cs.by_name("model", "fold", require_all=False)):
            model, epochs = run["model"][0], run["epoch"]
            style = {"color": colours[model], "linewidth": 1}
            loss.plot(epochs, run["train_loss"], "--", **style)
            loss.plot(epochs, run["dev_loss"], label=model, **style)
            score.plot(epochs, run["dev_score"], "o-", markevery=run["kept"].to_list(), **style)
        loss.set(title=title, ylabel="Loss (dashed: training)")
        score.set(xlabel="Epoch", ylabel="Dev accuracy (%)")
        score.xaxis.set_major_locator(MaxNLocator(integer=True))
    return with_legend(figure)
