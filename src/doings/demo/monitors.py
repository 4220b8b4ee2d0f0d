"""Generated children who wear a MicroPEM: their exports, diary and deployments.

Each of the paper's nine activities has its own air, which homes, days and monitors blur.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import polars as pl
from scipy.signal import lfilter

# PM2.5 in µg/m³, °C, relative humidity and the spread of acceleration in g.
AIR = {
    "indoor-house": (18, 23, 45, 0.03),
    "cooking": (140, 25, 56, 0.06),
    "education building": (22, 21, 36, 0.04),
    "commercial building": (16, 22, 31, 0.08),
    "restaurant": (65, 24, 50, 0.03),
    "bus": (36, 18, 41, 0.06),
    "car": (13, 20, 38, 0.05),
    "walking": (33, 11, 56, 0.25),
    "outdoor": (30, 10, 60, 0.12),
}
PARTICIPANTS = 15
WITHOUT_DIARY = 2

_STEP_SECONDS = 5
_HOME = "indoor-house"
_HEADER = """\
File Name:,{name}
Download Date:,{downloaded:%m/%d/%Y}
Total Download Time (s):,6.1

Device Serial #:,DEMO{serial:04d}
Date/Time Hardware:,3/18/2013
Date/Time Software:,6/23/2015,v2.0
Participant ID#:,{participant}
Filter ID#:,F{serial:04d}
Participant Weight (kg),NA
Inlet Aerosol Size:,PM2.5
Laser Cycling Variables:Delay - Sampling time - Off time,1,1,8
System Times,{cycle}
Sensor,Slope,Offset,Log Interval,High Target (ref only),Low target (ref only)
Nephelometer,3.0000,0,10
Temperature,1.0000,0,30
Humidity,1.0000,0,10
Inlet Pressure,4095.0000,0,30,1280,768
Orifice Pressure,4095.0000,0,30,1600,1200
Flow,,,30,900,200,0.5
Accelerometer,,,5
Battery,,,60
Ventilation,NA,NA

Date,Time,RH-Corrected Nephelometer,Temp,RH,Battery,Inlet Press,Orifice Press,Flow,X-axis,Y-axis,\
Z-axis,Vector Sum Composite,ShutDownReason,Wearing Compliance,ValidityWearingCompliance validation
Date,Time,μg/m³,C,%,V,in H2O,in H2O,Lpm,g-unit,g-unit,g-unit,g-unit


"""


@dataclass(frozen=True)
class Wearer:
    participant: str
    export: str
    """The text of the monitor's file."""
    diary: pl.DataFrame


def generate(seed: int) -> tuple[dict[str, str], pl.DataFrame, pl.DataFrame]:
    """The exports by file name, the diary and the deployments."""
    wearers = [wear(number, seed=seed) for number in range(1, PARTICIPANTS + WITHOUT_DIARY + 1)]
    exports = {f"{wearer.participant}.csv": wearer.export for wearer in wearers}
    deployments = pl.DataFrame(
        {
            "file": list(exports),
            "participant": [wearer.participant for wearer in wearers],
            "start": [wearer.diary["start"][0] + timedelta(minutes=5) for wearer in wearers],
            "end": [wearer.diary["end"][-1] for wearer in wearers],
            "calibration": np.random.default_rng(seed).uniform(0.85, 1.15, len(wearers)).round(2),
        }
    )
    return exports, pl.concat(wearer.diary for wearer in wearers[:PARTICIPANTS]), deployments


def wear(number: int, *, seed: int, days: int = 1, always_on: bool = False) -> Wearer:
    """One child's days. The monitor pauses for half of each minute unless it is `always_on`."""
    random = np.random.default_rng([seed, number])
    participant = f"demo{number:02d}"
    start = datetime(2018, 10, 18, 6) + timedelta(days=5 * (number % 18))
    plan = [episode for _ in range(days) for episode in _plan_day(random)]
    edges = [start + timedelta(minutes=int(m)) for m in np.cumsum([0, *(m for _, m in plan)])]
    diary = pl.DataFrame({"start": edges[:-1], "end": edges[1:], "activity": [a for a, _ in plan]})
    header = _HEADER.format(
        name=f"{participant}.csv",
        downloaded=edges[-1],
        serial=number,
        participant=participant,
        cycle="No cycling - Always On" if always_on else "30,30",
    )
    messages = [(start, "Start button"), (edges[-1], "Duration Stop")]
    opening, closing = (f"{at:%m/%d/%Y,%H:%M:%S}{',' * 12}{text},,\n" for at, text in messages)
    rows = _log(_breathe(plan, random), start, random, always_on=always_on)
    export = header + opening + rows.write_csv(include_header=False) + closing
    return Wearer(
        participant, export, diary.insert_column(0, pl.lit(participant).alias("participant"))
    )


def _plan_day(random: np.random.Generator) -> list[tuple[str, int]]:
    """Activities and their minutes, from 06:00 to 06:00."""

    def spend(activity: str, shortest: int, longest: int) -> tuple[str, int]:
        return activity, int(random.integers(shortest, longest))

    there, back = random.permutation(["bus", "car"]).tolist()
    errands = [
        [spend("walking", 8, 20), spend("commercial building", 25, 70)],
        [spend("outdoor", 20, 50)],
        [spend("walking", 5, 15), spend("restaurant", 30, 60)],
        [spend(_HOME, 20, 60), spend("cooking", 15, 40), spend(_HOME, 20, 50)],
    ]
    day = [
        spend(_HOME, 70, 150),
        spend("walking", 5, 15),
        spend(there, 15, 40),
        spend("education building", 240, 400),
        spend(back, 15, 40),
        *(episode for at in random.permutation(len(errands)) for episode in errands[at]),
    ]
    return [*day, (_HOME, 1440 - sum(minutes for _, minutes in day))]


def _breathe(plan: list[tuple[str, int]], random: np.random.Generator) -> np.ndarray:
    """AIR's four values at each step. Sensors follow a change of place with a lag."""
    levels = np.array([AIR[activity] for activity, _ in plan], float)
    levels[:, 0] = np.log(levels[:, 0])
    blur = np.array([0.3, 1.2, 4, 0])
    levels += blur * (random.normal(size=4) + 0.8 * random.normal(size=levels.shape))
    air = levels.repeat([minutes * 60 // _STEP_SECONDS for _, minutes in plan], axis=0)
    for column, (lag_steps, wander) in enumerate([(10, 1.0), (40, 2.0), (20, 6.0)]):
        pushed = air[:, column] - air[0, column] + random.normal(0, wander, len(air))
        air[:, column] = air[0, column] + lfilter([1 / lag_steps], [1, 1 / lag_steps - 1], pushed)
    air[:, 0] = np.exp(air[:, 0]) + random.normal(0, 2.5, len(air))
    hour = (6 + np.arange(len(air)) * _STEP_SECONDS / 3600) % 24
    air[(hour > 22.5) | (hour < 6), 3] = 0.003
    return air


def _log(
    air: np.ndarray, start: datetime, random: np.random.Generator, *, always_on: bool
) -> pl.DataFrame:
    """The sixteen cells of each row, every sensor on its own beat."""
    seconds = _STEP_SECONDS * np.arange(len(air))
    shake = air[:, 3:] * random.normal(size=(len(air), 3)) + [0, 0, 1]
    humidity = np.where(random.random(len(air)) < 0.0005, -20, air[:, 2])
    time = pl.lit(start) + pl.duration(seconds=pl.col("second"))

    def every(beat: int, values: np.ndarray | float, decimals: int) -> pl.Expr:
        cells = pl.Series(np.broadcast_to(values, len(air)).round(decimals))
        return pl.when(pl.col("second") % beat == 0).then(cells if decimals else cells.cast(int))

    cells = [
        time.dt.to_string("%m/%d/%Y"),
        time.dt.to_string("%H:%M:%S"),
        every(10, air[:, 0], 0),
        every(30, air[:, 1], 1),
        every(10, humidity, 1),
        every(60, 4.5 - seconds / 1e6, 1),
        every(30, 0.6, 2),
        every(30, 0.7, 2),
        every(30, random.normal(0.5, 0.005, len(air)), 2),
        *(every(_STEP_SECONDS, axis, 2) for axis in shake.T),
        every(_STEP_SECONDS, np.linalg.norm(shake, axis=1), 2),
        *[pl.lit(None, pl.String)] * 3,
    ]
    rows = pl.DataFrame({"second": seconds}).select(c.alias(str(n)) for n, c in enumerate(cells))
    return rows.filter((seconds % 60 < 30) | always_on)
