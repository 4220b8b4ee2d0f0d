import job

from pathlib import Path

import polars as pl

from doings.micropem.time_lines import draw_all

Path(job.output.pictures).mkdir()
for name, png in draw_all(pl.scan_parquet(job.input.readings), processes=job.threads):
    Path(job.output.pictures, name).write_bytes(png)
