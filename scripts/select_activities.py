import job

import polars as pl

from doings.activities.selection import check_yield, select_activities, selection_funnel
from doings.funnel import read_funnels
from doings.sharing import write_tsv

match = job.settings.match
found = read_funnels(job.input.funnels)
if advice := check_yield(found, match=match):
    job.log.warning(advice)

shards = [pl.scan_parquet(path) for path in job.input.phrases]
activities = select_activities(shards, match=match, hits_per_query=job.settings.hits_per_query)
activities.sink_parquet(job.output.activities)
selected = pl.scan_parquet(job.output.activities).select(pl.len()).collect().item()
write_tsv(selection_funnel(found, match=match, selected=selected), job.output.funnel)
job.log.info("%d activities", selected)
