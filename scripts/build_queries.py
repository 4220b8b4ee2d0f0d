import job

from doings.extraction.queries import lists, sources
from doings.io.files import find_files
from doings.io.tsv import write_tsv

events, survey, encoding = job.settings.events, job.settings.survey, job.settings.encoding
entries = {}
if events == "event2mind":
    entries["events"] = sources.read_events([sources.EVENT2MIND.fetch(setting="events")])
elif events:
    entries["events"] = sources.read_events(find_files(events, setting="events"), encoding=encoding)
if survey:
    entries["survey"] = sources.read_survey(find_files(survey, setting="survey"), encoding=encoding)

queries, funnel = lists.build_queries(entries or sources.bundled_lists())
if survey and (unused := lists.describe_unused(entries["survey"])):
    job.log.warning(unused)
queries.write_parquet(job.output.queries)
write_tsv(funnel, job.output.funnel)
job.log.info("%d queries", queries.height)
