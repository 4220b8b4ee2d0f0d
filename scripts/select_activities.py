import job

from doings.extraction.selection import check_yield, select_activities, selection_funnel
from doings.funnel import add_up
from doings.io.parquet import write_parts

found = add_up(job.read("funnels"))
check_yield(found, match=job.settings.match)
parts = select_activities(job.scan("phrases"), job.settings)
selected = write_parts(parts, job.output.activities)
job.write(funnel=selection_funnel(found, match=job.settings.match, selected=selected))
