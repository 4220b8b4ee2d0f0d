"""The exports of RTI's MicroPEM docking software, in all their layouts."""

from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.funnel import KEPT, first_failed, tally
from doings.io.columns import Column, Wanted
from doings.io.numbers import is_missing, parse_numbers
from doings.io.streams import encoding_error
from doings.micropem.formats.cells import Cells
from doings.micropem.formats.clocks import read_clocks
from doings.micropem.formats.date_order import read_days
from doings.micropem.formats.header import Header
from doings.micropem.formats.source import Facts, Hints, MonitorFile
from doings.micropem.formats.temperature import declared_unit, to_celsius
from doings.micropem.schemas import SAMPLES, conform

ROW_REASONS = ("errored_line", "unreadable", "no_pm")

_NUMBERS = {
    "pm25_raw": Column(
        ("RH-Corrected Nephelometer", "RH-Corrected Nephelometer HR", "Nephelometer")
    ),
    "temperature": Column(("Temp", "Temperature"), required=False),
    "humidity": Column(("RH", "Humidity"), required=False),
    "flow": Column(("Flow",), required=False),
    "acceleration": Column(("Vector Sum Composite",), required=False),
}
_COLUMNS = Wanted(
    {
        "date": Column(("Date",)),
        "clock": Column(("Time",)),
        "message": Column(("ShutDownReason", "Message"), required=False),
        **_NUMBERS,
    }
)
_MAX_UNREADABLE_SHARE = 0.1
_ERRORED = "errored line"
_STOP = r"(?i)stop$|^button press$|^battery dead$"


def read_export(cells: Cells, file: Path, *, hints: Hints, encoding: str) -> MonitorFile:
    header = Header(cells.header)
    if "\ufffd" in (header.participant or ""):
        raise encoding_error(f"The participant's name in {file}", encoding)
    rows, units = _data_rows(cells, file)
    days, order = read_days(rows["date"], header_dates=header.dates, hints=hints, source=file)
    rows = _judged(rows.with_columns(time=days + read_clocks(rows["clock"])), file)
    samples = conform(rows.filter(pl.col("verdict").is_in([KEPT, "no_pm"])), SAMPLES)
    temperature, unit = to_celsius(
        samples["temperature"],
        declared=declared_unit(units.get("temperature")),
        hints=hints,
        source=file,
    )
    # Humidity is logged on the same beat as PM, so it shows where a PM value is missing.
    due = pl.col("pm25_raw").is_not_null() | pl.col("humidity").is_not_null()
    messages, stop_reason = _messages(rows)
    facts = Facts(
        rows=tally(rows["verdict"], ROW_REASONS),
        header_participant=header.participant,
        device=header.settings,
        messages=messages,
        stop_reason=stop_reason,
        flow_set_point=header.flow_set_point,
        off_seconds=header.off_seconds,
        date_order=order,
        temperature_unit=unit,
    )
    return MonitorFile(samples.with_columns(temperature, due=due), facts)


def _data_rows(cells: Cells, file: Path) -> tuple[pl.DataFrame, dict[str, str]]:
    """The filled rows under our own names, and the line of units."""
    positions = {"message": len(cells.names), **_COLUMNS.locate(cells.names, file)}
    last = pl.int_range(pl.len()) == pl.len() - 1
    # Few columns ever hold a cell as long as the mark.
    longest = cells.rows.select(pl.all().str.len_bytes().max().fill_null(0)).row(0, named=True)
    wordy = pl.col([name for name, length in longest.items() if length >= len(_ERRORED)])
    errored = wordy.str.contains_any([_ERRORED], ascii_case_insensitive=True)
    rows = cells.rows.select(
        *(pl.nth(position).alias(name) for name, position in positions.items()),
        errored=pl.any_horizontal(errored, pl.lit(False)).fill_null(False),
        cut_off=last & cells.cut_off,
    ).filter(
        pl.col("errored")
        | pl.any_horizontal(pl.col("date", "clock", "pm25_raw", "message").str.strip_chars() != "")
    )
    if rows["date"].str.starts_with("Device Serial").any():
        raise InputError(
            f"{file} holds several exports, one below another. Give each its own file."
        )
    if rows.height and not rows["errored"][0] and not any(map(str.isdigit, rows["date"][0] or "")):
        return rows.slice(1), rows.row(0, named=True)
    return rows, {}


def _judged(rows: pl.DataFrame, file: Path) -> pl.DataFrame:
    """Add the numbers and a `verdict`. A file without enough readable PM is an error."""
    written = rows["pm25_raw"]
    rows = rows.with_columns(_numbers(rows[name], file) for name in _NUMBERS if name in rows)
    garbled = rows["pm25_raw"].is_null() & written.is_not_null()
    if garbled.any():
        garbled &= ~is_missing(written)
    rows = rows.with_columns(
        first_failed(
            {
                "errored_line": pl.col("errored"),
                "unreadable": pl.col("time").is_null() | pl.col("cut_off") | garbled | _stray(),
                "no_pm": pl.col("pm25_raw").is_null(),
            }
        )
    )
    lost = rows.with_columns(written).filter(pl.col("pm25_raw").is_not_null(), verdict="unreadable")
    kept = rows.filter(verdict=KEPT).height
    if lost.height > max(1, _MAX_UNREADABLE_SHARE * (kept + lost.height)):
        example = ", ".join(str(cell)[:20] for cell in lost["date", "clock", "pm25_raw"].row(0))
        raise InputError(
            f"In {file}, the date, time or PM of {lost.height:,} readings cannot be read "
            f"(such as {example}). Export it again."
        )
    if not kept:
        raise InputError(f"{file} holds no PM reading. Download it again, or remove it.")
    return rows


def _stray() -> pl.Expr:
    """A corrupt date can be a possible one: its row lies a day or more from both neighbours."""
    time = pl.col("time")
    before, after = time.shift(1), time.shift(-1)
    neighbours_agree = (after - before).abs() < pl.duration(hours=1)
    return (neighbours_agree & ((time - before).abs() > pl.duration(hours=23))).fill_null(False)


def _numbers(text: pl.Series, file: Path) -> pl.Series:
    plain = text.cast(pl.Float64, strict=False)
    if plain.null_count() == text.null_count() and plain.is_finite().all():
        return plain
    return parse_numbers(text, source=file, strict=False)


def _messages(rows: pl.DataFrame) -> tuple[list[tuple[str | None, str]], str | None]:
    """All messages, and the first after the last reading that tells of a stop."""
    row = pl.int_range(pl.len())
    messages = rows.select(
        "time",
        pl.col("message").str.strip_chars(),
        "errored",
        after_run=row >= row.filter(pl.col("verdict") == KEPT).max(),
    ).filter(pl.col("message") != "", ~pl.col("errored"))
    stops = messages.filter("after_run", pl.col("message").str.contains(_STOP))["message"]
    dated = messages.select(pl.col("time").dt.to_string("%Y-%m-%dT%H:%M:%S"), "message")
    return dated.rows(), next(iter(stops), None)
