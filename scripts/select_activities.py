import job

import polars as pl

from doings.extraction.selection import check_yield, select_activities, selection_funnel
from doings.funnel import add_up
from doings.io.parquet import write_parts
from doings.io.tsv import read_tsv
from doings.settings.stages import ExtractSettings

settings = ExtractSettings.of(job.settings)
found = add_up(map(read_tsv, job.input.funnels))
check_yield(found, match=settings.match)
parts = select_activities(pl.scan_parquet(list(job.input.phrases)), settings)
selected = write_parts(parts, job.output.activities)
job.write(funnel=selection_funnel(found, match=settings.match, selected=selected))
