import job

from pathlib import Path

import polars as pl

from doings.figures import save_figure
from doings.io.tsv import read_tsv, write_tsv
from doings.micropem.exposure import exposure_by_activity
from doings.micropem.recognition.figures import all_figures
from doings.micropem.shareable import shareable_readings


def describe(readings: pl.DataFrame, prefix: str) -> None:
    """Write the outputs whose names start with `prefix`, from the inputs whose names do."""
    write_tsv(exposure_by_activity(readings), job.output[f"{prefix}exposure"])
    scores = read_tsv(job.input[f"{prefix}scores"])
    confusion = read_tsv(job.input[f"{prefix}confusion"], text=("actual", "predicted"))
    figures = dict(all_figures(readings, scores, confusion, extremes=bool(prefix)))
    for path in job.output[f"{prefix}figures"]:
        save_figure(figures[Path(path).stem], path)


labelled = pl.scan_parquet(job.input.labelled).drop_nulls("activity").collect()
describe(labelled, "all_")
describe(shareable_readings(labelled), "")
