"""A picture of each recording, to check it by eye."""

import hashlib
import re
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from joblib import Parallel, delayed
from matplotlib import dates
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from doings.figures import COLOURS

# About one for each pixel. Each shows its readings' range, so that no peak is lost.
_COLUMNS = 900
_RANGES = {"antialiased": False, "solid_joinstyle": "bevel"}
_PICTURES_WORTH_A_PROCESS = 40


def draw_all(readings: Path, folder: Path, *, processes: int) -> None:
    """One PNG in `folder` for each participant and file."""
    folder.mkdir(parents=True, exist_ok=True)
    participants = pl.scan_parquet(readings).select(pl.col("participant").unique()).collect()
    names = participants.to_series().sort().to_list()
    # Drawing holds the interpreter's lock, so it takes processes, and each is slow to start.
    workers = min(processes, 1 + len(names) // _PICTURES_WORTH_A_PROCESS)
    shares = (names[first::workers] for first in range(workers))
    Parallel(workers)(delayed(_draw_each)(readings, share, folder) for share in shares)


def _draw_each(readings: Path, participants: list[str], folder: Path) -> None:
    time_line = TimeLine()
    for participant in participants:
        own = pl.scan_parquet(readings).filter(participant=participant).collect()
        for (file,), rows in own.group_by("file"):
            time_line.draw(rows, f"{participant}: {file}", folder / picture_name(participant, file))


def picture_name(participant: str, file: str) -> str:
    """A file name that is safe whatever the participant is called, and that no other shares."""
    stem = file.rpartition(".")[0] or file
    wanted = stem if participant == stem else f"{participant}--{stem}"
    safe = re.sub(r"[^\w.-]+", "_", wanted).lstrip(".")[:80]
    return f"{safe}-{hashlib.sha256(repr((participant, file)).encode()).hexdigest()[:6]}.png"


class TimeLine:
    """One figure that is redrawn for each recording, which is much faster than a new one."""

    def __init__(self) -> None:
        self._figure = Figure(figsize=(10, 4.5), dpi=100)
        layout = {"left": 0.08, "right": 0.98, "top": 0.88, "bottom": 0.1, "hspace": 0.08}
        self._pm, self._climate = self._figure.subplots(2, height_ratios=(2, 1), gridspec_kw=layout)
        styles: dict[str, tuple[Any, dict[str, Any]]] = {
            "raw PM2.5": (self._pm, {"color": "#bbbbbb", **_RANGES}),
            "cleaned": (self._pm, {"color": COLOURS[0], **_RANGES}),
            "blanked": (self._pm, {"color": COLOURS[1], "marker": "x", "linestyle": ""}),
            "°C": (self._climate, {"color": COLOURS[4]}),
            "humidity (%)": (self._climate, {"color": COLOURS[2]}),
            "worn": (
                self._climate,
                {"color": COLOURS[3], "linewidth": 4, "solid_capstyle": "butt"},
            ),
        }
        self._lines = {
            label: axes.plot([], [], label=label, **{"linewidth": 0.8, "markersize": 4, **style})[0]
            for label, (axes, style) in styles.items()
        }
        self._title = self._figure.text(0.08, 0.96, "", size=10)
        # A legend and labels that place themselves would take a third of the drawing time.
        for place, (label, line) in enumerate(self._lines.items()):
            self._figure.text(0.08 + 0.1 * place, 0.9, label, color=line.get_color(), weight="bold")
        for axes in (self._pm, self._climate):
            axes.set_title("", y=1)
            axes.xaxis.set_label_coords(0.5, -0.2)
            axes.yaxis.set_label_coords(-0.06, 0.5)
        self._pm.set_yscale("symlog", linthresh=10, linscale=0.6)
        self._pm.yaxis.set_major_formatter("{x:g}")
        self._pm.set(xticks=[], ylabel="µg/m³")
        self._pm.minorticks_off()
        self._climate.yaxis.set_major_locator(MaxNLocator(3))
        locator = dates.AutoDateLocator(minticks=3, maxticks=8)
        self._climate.xaxis.set_major_locator(locator)
        self._climate.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))

    def draw(self, readings: pl.DataFrame, title: str, path: Path) -> None:
        columns = _summarise(readings)
        days = dates.date2num(columns["time"].to_numpy())
        for label, name in {"raw PM2.5": "raw", "cleaned": "cleaned"}.items():
            ranges = columns.select(f"{name}_low", f"{name}_high").to_numpy()
            self._lines[label].set_data(days.repeat(2), ranges.ravel())
        for label in ("blanked", "°C", "humidity (%)", "worn"):
            self._lines[label].set_data(days, columns[label].to_numpy())
        margin = max(np.ptp(days) / 100, 1 / 1440)
        for axes in (self._pm, self._climate):
            axes.relim()
            axes.autoscale_view(scalex=False)
            axes.set_xlim(days[0] - margin, days[-1] + margin)
        self._title.set_text(title)
        self._figure.savefig(path, pil_kwargs={"compress_level": 1})


def _summarise(readings: pl.DataFrame) -> pl.DataFrame:
    """One row for each column of the picture, and an empty one in each gap to break the lines."""
    time = pl.col("time")
    span = (time.max() - time.min()).dt.total_seconds() + 1
    width = pl.max_horizontal(span / _COLUMNS, pl.max("seconds"))
    columns = (
        readings.with_columns(column=((time - time.min()).dt.total_seconds() // width).cast(int))
        .group_by("column", maintain_order=True)
        .agg(
            time.first(),
            pl.mean("temperature").alias("°C"),
            pl.mean("humidity").alias("humidity (%)"),
            raw_low=pl.min("pm25_raw"),
            raw_high=pl.max("pm25_raw"),
            cleaned_low=pl.min("pm25"),
            cleaned_high=pl.max("pm25"),
            blanked=pl.col("pm25_raw").filter(pl.col("pm25").is_null()).mean(),
            worn=pl.when(pl.col("worn").any()).then(0.0),
        )
    )
    breaks = columns.filter(pl.col("column").diff().shift(-1) > 3).select("column", "time")
    return pl.concat([columns, breaks], how="diagonal").sort("column", maintain_order=True)
