"""The figures of the experiments."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from doings.figures import COLOURS, new_figure
from doings.privacy import MIN_GROUP_USERS

_SPLITS = {"participant": "Unseen participants", "rows": "Random rows (the paper's split)"}
_UNITS = {"pm25": "PM2.5 (µg/m³)", "temperature": "Temperature (°C)", "humidity": "Humidity (%)"}
_MOST_ACTIVITIES = 30


def all_figures(
    labelled: pl.DataFrame, scores: pl.DataFrame, confusion: pl.DataFrame, *, extremes: bool
) -> Iterator[tuple[str, Figure]]:
    """Each figure with its name. `extremes` adds maxima, which are single people's readings."""
    yield "scores", _scores(scores.drop_nulls("balanced_accuracy"))
    yield "confusion", _confusion(confusion)
    yield "pm25_by_activity", _boxes(labelled, ["pm25"], extremes=extremes)
    yield "climate_by_activity", _boxes(labelled, ["temperature", "humidity"], extremes=extremes)


def _scores(scores: pl.DataFrame) -> Figure:
    if scores.is_empty():
        return _notice()
    named = scores.with_columns(
        name=pl.when(pl.col("features") == "none").then("model").otherwise("features")
        + pl.when("needs_boundaries").then(pl.lit(" *")).otherwise(pl.lit(""))
    )
    names = named["name"].unique(maintain_order=True).to_list()
    figure = new_figure(height=1.3 + 0.3 * len(names))
    axes = figure.subplots()
    for (split, label), shift, colour in zip(_SPLITS.items(), (-0.13, 0.13), COLOURS, strict=False):
        if (own := named.filter(split=split)).height:
            places = np.array([names.index(name) for name in own["name"]]) + shift
            axes.hlines(places, own["ci_low"].to_numpy(), own["ci_high"].to_numpy(), color=colour)
            axes.plot(
                own["balanced_accuracy"], places, "o", color=colour, label=label, markersize=4
            )
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(0, 102), ylim=(len(names) - 0.5, -0.5))
    axes.set_xlabel("Balanced accuracy (%), with 95% interval\n* needs the diary's own boundaries")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _confusion(confusion: pl.DataFrame) -> Figure:
    """The paper's headline beside ours."""
    panels = {
        "Windows, unseen participants": confusion.filter(features="windows", split="participant"),
        "Episode statistics, random rows": confusion.filter(features="statistical", split="rows"),
    }
    panels = {title: table for title, table in panels.items() if table.height}
    if not panels:
        return _notice()
    names = _commonest(
        confusion.group_by(activity="predicted").agg(pl.sum("rows")), confusion["actual"]
    )
    side = 2.2 + 0.22 * len(names)
    figure = new_figure(width=side * len(panels), height=side + 0.3)
    row = figure.subplots(ncols=len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, table) in zip(row, panels.items(), strict=True):
        shares = np.zeros((len(names), len(names)))
        for actual, predicted, share in table["actual", "predicted", "share"].iter_rows():
            if actual in names and predicted in names:
                shares[names.index(actual), names.index(predicted)] = share
        axes.pcolormesh(
            range(len(names)), range(len(names)), shares, cmap="Blues", vmin=0, vmax=100
        )
        for (y, x), share in np.ndenumerate(shares):
            if share >= 0.5:
                colour = "white" if share > 55 else "black"
                axes.text(x, y, f"{share:.0f}", ha="center", va="center", color=colour, size=7)
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right")
        axes.set_yticks(range(len(names)), names)
        axes.set(title=title, xlabel="Predicted (% of the row)", ylim=(len(names) - 0.5, -0.5))
    row[0].set_ylabel("Actual")
    return figure


def _commonest(counts: pl.DataFrame, also: pl.Series | None = None) -> list[str]:
    names = counts.sort("rows", "activity", descending=True)["activity"].to_list()
    return sorted(list(dict.fromkeys([*names, *([] if also is None else also)]))[:_MOST_ACTIVITIES])


def _boxes(labelled: pl.DataFrame, sensors: list[str], *, extremes: bool) -> Figure:
    if labelled.is_empty():
        return _notice()
    sensors = [sensor for sensor in sensors if labelled[sensor].count()]
    if not sensors:
        return _notice("The readings have no temperature or humidity.")
    names = _commonest(labelled.group_by("activity").len("rows"))
    figure = new_figure(height=1.2 + 0.28 * len(names))
    row = figure.subplots(ncols=len(sensors), sharey=True, squeeze=False)[0]
    for axes, sensor in zip(row, sensors, strict=True):
        _draw_boxes(axes, labelled, sensor, names, extremes=extremes)
    row[0].set_yticks(range(len(names)), names)
    row[0].set_ylim(len(names) - 0.5, -0.5)
    dots = "; dots: minimum and maximum" if extremes else ""
    figure.supxlabel(f"Boxes: quartiles; whiskers: 5th and 95th percentile{dots}", size=8)
    return figure


def _draw_boxes(
    axes: Axes, labelled: pl.DataFrame, sensor: str, names: list[str], *, extremes: bool
) -> None:
    value = pl.col(sensor)
    levels = {"whislo": 0.05, "q1": 0.25, "med": 0.5, "q3": 0.75, "whishi": 0.95}
    boxes = (
        labelled.select("activity", "participant", sensor)
        .filter(pl.col("activity").is_in(names), value.is_not_null())
        .group_by("activity")
        .agg(
            **{name: value.quantile(level, "linear") for name, level in levels.items()},
            fliers=pl.concat([value.min(), value.max()]),
            people=pl.n_unique("participant"),
        )
        .filter((pl.col("people") >= MIN_GROUP_USERS) | extremes)
        .sort("activity")
    )
    if sensor == "pm25":
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.xaxis.set_major_formatter("{x:g}")
    if boxes.height:
        axes.bxp(
            boxes.to_dicts(),
            [names.index(name) for name in boxes["activity"]],
            widths=0.6,
            orientation="horizontal",
            showfliers=extremes,
            manage_ticks=False,
            flierprops={"marker": ".", "markersize": 4},
        )
    axes.set_xlabel(_UNITS[sensor])


def _notice(text: str = f"Withheld: fewer than {MIN_GROUP_USERS} participants.") -> Figure:
    figure = new_figure(height=0.6)
    figure.text(0.5, 0.5, text, ha="center", va="center")
    return figure
