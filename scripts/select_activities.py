import job

import polars as pl

from doings.extraction.selection import check_yield, select_activities, selection_funnel
from doings.funnel import read_funnels
from doings.io.parquet import write_parts
from doings.io.tsv import write_tsv

match = job.settings.match
found = read_funnels(job.input.funnels)
if advice := check_yield(found, match=match):
    job.log.warning(advice)

phrases = pl.scan_parquet(list(job.input.phrases))
parts = select_activities(phrases, match=match, hits_per_query=job.settings.hits_per_query)
selected = write_parts(parts, job.output.activities)
write_tsv(selection_funnel(found, match=match, selected=selected), job.output.funnel)
job.log.info("%d activities", selected)
