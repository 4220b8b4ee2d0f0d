"""The branch's tables. Times are the local clock's, since monitors and diaries name no zone."""

from typing import Any

import polars as pl

LOCAL_TIME: Any = pl.Datetime("us")

# Every row of a file that holds a measurement, most of them sparse. Temperature is in °C, flow in
# L/min and acceleration in g. `due` marks the rows that should hold PM, whether or not they do.
SAMPLES = pl.Schema(
    {
        "participant": pl.String,
        "time": LOCAL_TIME,
        "pm25_raw": pl.Float64,
        "temperature": pl.Float64,
        "humidity": pl.Float64,
        "flow": pl.Float64,
        "acceleration": pl.Float64,
        "activity": pl.String,
        "due": pl.Boolean,
    }
)

# One row for each PM reading, by participant and time. `flag` is null where `pm25` is the raw
# value. `seconds` is the time that a reading stands for. `activity` is a tidy table's own.
READINGS = pl.Schema(
    {
        "participant": pl.String,
        "time": LOCAL_TIME,
        "pm25": pl.Float64,
        "pm25_raw": pl.Float64,
        "temperature": pl.Float64,
        "humidity": pl.Float64,
        "flag": pl.String,
        "worn": pl.Boolean,
        "seconds": pl.Float64,
        "file": pl.String,
        "activity": pl.String,
    }
)

# The readings that have `pm25`. `activity` and `episode` are null where nothing labels them.
LABELLED = READINGS.to_frame().drop("pm25_raw", "flag", "worn").schema
LABELLED["episode"] = pl.Int64

MESSAGES = pl.Schema({"file": pl.String, "time": LOCAL_TIME, "message": pl.String})
DEVICES = pl.Schema({"file": pl.String, "setting": pl.String, "value": pl.String})
DIARY_PROBLEMS = pl.Schema(
    {"line": pl.Int64, "participant": pl.String, "problem": pl.String, "detail": pl.String}
)


def conform(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """The schema's columns in its order and types. Those that the table lacks are null."""
    return table.with_columns(
        pl.lit(None).alias(name) for name in schema if name not in table.columns
    ).select(pl.col(name).cast(dtype) for name, dtype in schema.items())
