"""A tidy table of readings, from any monitor."""

from pathlib import Path

import polars as pl

from doings.errors import InputError
from doings.funnel import KEPT, first_failed, tally
from doings.io.columns import LINE, Column
from doings.io.dates import OrderEvidence, read_times
from doings.io.numbers import parse_numbers, refuse_unread
from doings.io.tables import read_table
from doings.micropem.formats.clocks import read_clocks
from doings.micropem.formats.source import Facts, Hints, MonitorFile
from doings.micropem.formats.temperature import declared_unit, to_celsius
from doings.micropem.names import ACTIVITY_COLUMN, PARTICIPANT_COLUMN, typed_activities
from doings.micropem.schemas import SAMPLES, conform

_PM = ("pm25", "pm25_ugm3", "pm25_µgm3", "pm25_µgm³", "pm25_conc", "pm", "corneph")
_TEMPERATURE = ("temperature", "temp")
_UNITS = {"C": ("c", "degc", "celsius"), "F": ("f", "degf", "fahrenheit")}

COLUMNS = {
    "time": Column(("time", "timestamp", "datetime", "Time___Time_", "local_time", "date")),
    "pm25": Column((*_PM, "RH-Corrected Nephelometer")),
    "participant": Column((*PARTICIPANT_COLUMN, "id"), required=False),
    "date": Column(("date", "Date___Date_"), required=False),
    "temperature": Column(_TEMPERATURE, required=False),
    **{
        f"temperature {unit}": Column(
            [f"{name}_{end}" for name in _TEMPERATURE for end in ends], required=False
        )
        for unit, ends in _UNITS.items()
    },
    "humidity": Column(("humidity", "rh", "relative_humidity", "rh_percent"), required=False),
    "flow": Column(("flow",), required=False),
    "acceleration": Column(
        ("acceleration", "Vector Sum Composite", "Vector_Sum_Composite___g_unit_"), required=False
    ),
    "activity": Column(ACTIVITY_COLUMN, required=False),
}


def read_tidy(file: Path, *, hints: Hints, encoding: str) -> MonitorFile:
    table = read_table(file, COLUMNS, encoding=encoding, others=True)
    others = [name for name in table.columns if name not in {*COLUMNS, LINE}]
    if "participant" not in table and others:
        # One of them may tell people apart, and their readings must not be pooled.
        raise InputError(
            f"{file} has no `participant` column, but has {', '.join(others[:5])}. Rename the one "
            "that names the participant, or add one."
        )
    numbers = [name for name in ("pm25", "humidity", "flow", "acceleration") if name in table]
    temperature, unit = _temperature(table, hints, file)
    times, order = _times(table, hints, file)
    table = table.with_columns(
        *(parse_numbers(table[name], source=file) for name in numbers),
        time=times,
        temperature=temperature,
        due=True,
    ).rename({"pm25": "pm25_raw"})
    samples = conform(table, SAMPLES)
    samples = samples.with_columns(
        pl.col("participant").str.strip_chars(), typed_activities(samples["activity"])
    ).sort("participant", maintain_order=True)
    checks = {
        "no_participant": pl.col("participant").is_null() & ("participant" in table),
        "no_time": pl.col("time").is_null(),
        "no_pm": pl.col("pm25_raw").is_null(),
    }
    verdicts = samples.select(first_failed(checks)).to_series()
    if not (verdicts == KEPT).any():
        raise InputError(f"{file} holds no row with a participant, a time and PM.")
    facts = Facts(
        rows=tally(verdicts),
        participants=sorted(samples["participant"].filter(verdicts == KEPT).drop_nulls().unique()),
        date_order=order,
        temperature_unit=unit,
    )
    return MonitorFile(samples.filter(verdicts.is_in([KEPT, "no_pm"])), facts)


def _temperature(
    table: pl.DataFrame, hints: Hints, file: Path
) -> tuple[pl.Series | None, str | None]:
    for name in COLUMNS:
        if name.startswith("temperature") and name in table:
            values = parse_numbers(table[name], source=file)
            return to_celsius(values, declared=declared_unit(name), hints=hints, source=file)
    return None, None


def _times(table: pl.DataFrame, hints: Hints, file: Path) -> tuple[pl.Series, str | None]:
    """The times, from one column or from a date and a clock, and the order if it mattered."""
    clocks = read_clocks(table["time"]) if "date" in table else pl.Series()
    apart = clocks.count() > 0
    written = table["date" if apart else "time"]
    readings = read_times(written, local=True)
    evidence = OrderEvidence()
    evidence.add(written, readings)
    undecided = len(evidence.only) != 1 and (evidence.only or evidence.either)
    order = evidence.settle(hints.ask("date_order") if undecided else None, file)
    times = readings[order].dt.replace_time_zone(None)
    refuse_unread(written, times, source=file, kind="a date")
    if apart:
        refuse_unread(table["time"], clocks, source=file, kind="a time of day")
        times = times.dt.truncate("1d") + clocks
    return times, order if evidence.only or evidence.either else None
