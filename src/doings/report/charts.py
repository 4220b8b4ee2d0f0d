"""The figures of the main study."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from doings.figures import COLOURS, new_figure
from doings.report import paper
from doings.report.results import Results
from doings.settings.models import DEFAULT_MODELS, MODELS

_QUALITY = {
    "within_variance": "Within-cluster variance\n(lower is better)",
    "silhouette": "Silhouette\n(higher is better)",
    "calinski_harabasz": "Calinski–Harabasz\n(higher is better)",
    "davies_bouldin": "Davies–Bouldin\n(lower is better)",
}
_TASK_TITLES = {"top50": "The 50 commonest kinds (top50)", "all": "All kinds (all)"}
_GREY = COLOURS[-1]
_OTHER_MODELS = [model for model in MODELS if model not in DEFAULT_MODELS]
_SHADES = np.linspace(0, 20, len(_OTHER_MODELS), endpoint=False, dtype=int)
_MODEL_COLOURS = {
    **dict(zip(_OTHER_MODELS, colormaps["tab20b"](_SHADES), strict=True)),
    **dict(zip(DEFAULT_MODELS, (*COLOURS[:4], _GREY), strict=True)),
}
_COMMONEST = 15


def draw_all(results: Results) -> Iterator[tuple[str, Figure]]:
    if "clusters" in results:
        yield "commonest", draw_commonest(results["clusters"])
        yield "cluster_quality", _quality(results["quality"], k=len(results["clusters"]))
    if "acr" in results:
        yield "acr", _acr(results["acr"])
    if "accuracy" in results:
        yield "per_class_accuracy", _accuracy(results["accuracy"])
    if "curves" in results:
        yield "learning_curves", _curves(results["curves"])


def draw_commonest(clusters: pl.DataFrame) -> Figure:
    """A bar for each of the clusters with most `users`, labelled by its `name`."""
    top = clusters.sort("users", "cluster", descending=[True, False]).head(_COMMONEST).reverse()
    figure = new_figure(height=0.6 + 0.2 * len(top))
    axes = figure.subplots()
    names = [textwrap.shorten(name, 45, placeholder="…") for name in top["name"]]
    axes.bar_label(axes.barh(range(len(top)), top["users"], tick_label=names), padding=3)
    axes.set(xlabel="People who report it", ymargin=0.01)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure


def _quality(quality: pl.DataFrame, *, k: int) -> Figure:
    figure = new_figure(height=4)
    panels = figure.subplots(2, 2, sharex=True)
    for axes, (score, title) in zip(panels.flat, _QUALITY.items(), strict=True):
        axes.axvline(k, color=_GREY, linestyle=":")
        axes.plot(quality["k"], quality[score], marker="o", markersize=3)
        axes.set_xscale("log", base=2)
        axes.set_xticks(ticks := quality["k"].to_list()[:: 1 + len(quality) // 7], map(str, ticks))
        axes.set_title(title)
    figure.supxlabel("Number of clusters, k", fontsize="medium")
    return figure


def _acr(acr: pl.DataFrame) -> Figure:
    figure = new_figure(height=1.4 + 0.25 * acr["model"].n_unique())
    for (axes,), task, rows in _by_task(figure, acr, sharex=True, sharey=True):
        places = np.arange(len(rows))
        errors = [rows["acr"] - rows["ci_low"], rows["ci_high"] - rows["acr"]]
        axes.axvline(50, color=_GREY, linestyle=":", label="chance")
        axes.errorbar(rows["acr"], places, xerr=errors, fmt="o", label="this study, 95% interval")
        published = [paper.ACR[task].get(model, np.nan) for model in rows["model"]]
        axes.plot(published, places, "x", color="black", label="the paper (other data)")
        axes.set_yticks(places, rows["model"])
        axes.set(xlabel="ACR (lower is better)", ylim=(len(rows) - 0.5, -0.5))
    return _with_legend(figure)


def _accuracy(accuracy: pl.DataFrame) -> Figure:
    figure = new_figure(height=3.4 + 0.05 * accuracy["model"].n_unique())
    for (axes,), task, rows in _by_task(figure, accuracy):
        for (model,), curve in rows.group_by("model", maintain_order=True):
            colour = _MODEL_COLOURS[model]
            axes.plot(curve["k_eval"], curve["accuracy"], ".-", color=colour, label=model)
        ticks = rows["k_eval"].unique().sort().to_list()
        published = [paper.ACCURACY[task].get(k_eval, np.nan) for k_eval in ticks]
        axes.plot(ticks, published, "x--", color="black", label="the paper's best (other data)")
        axes.set(xscale="log", xlabel="Guesses allowed", ylabel="Per-class accuracy (%)")
        ticks = [tick for tick in ticks if tick not in (75, 200)]  # their labels would collide
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
    return _with_legend(figure)


def _curves(curves: pl.DataFrame) -> Figure:
    figure = new_figure(height=4.4)
    for (loss, score), _, rows in _by_task(figure, curves, rows=2, sharex="col"):
        for (model, _), run in rows.group_by("model", "fold", maintain_order=True):
            style = {"color": _MODEL_COLOURS[model], "linewidth": 1}
            loss.plot(run["epoch"], run["train_loss"], "--", **style)
            loss.plot(run["epoch"], run["dev_loss"], label=model, **style)
            score.plot(run["epoch"], run["dev_score"], **style)
            score.plot(*run.filter("kept")["epoch", "dev_score"], "o", **style)
        loss.set(ylabel="Loss (dashed: training)")
        score.set(xlabel="Epoch", ylabel="Dev accuracy (%)")
        score.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _with_legend(figure)


def _by_task(
    figure: Figure, table: pl.DataFrame, *, rows: int = 1, **sharing: Any
) -> Iterator[tuple[Sequence[Axes], str, pl.DataFrame]]:
    """For each task, a column of panels, its name and its part of the table."""
    tasks = table["task"].unique(maintain_order=True)
    panels = figure.subplots(rows, len(tasks), squeeze=False, **sharing)
    for column, task in zip(panels.T, tasks, strict=True):
        column[0].set_title(_TASK_TITLES[task])
        yield column, task, table.filter(task=task)


def _with_legend(figure: Figure) -> Figure:
    """One legend for all panels, with each label once."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    figure.legend(entries.values(), list(entries), loc="outside lower center", ncols=3)
    return figure
