import job

from pathlib import Path

from doings.files import find_files
from doings.queries.lists import EVENT2MIND, build_queries, bundled_lists, read_events, read_survey
from doings.sharing import write_tsv

lists = {}
if job.settings.events == "event2mind":
    lists["events"] = read_events([EVENT2MIND.fetch(setting="events")])
elif job.settings.events:
    files: list[Path] = find_files(job.settings.events, setting="events")
    lists["events"] = read_events(files, encoding=job.settings.encoding)
if job.settings.survey:
    files = find_files(job.settings.survey, setting="survey")
    lists["survey"] = read_survey(files, encoding=job.settings.encoding)

queries, funnel = build_queries(lists or bundled_lists())
queries.write_parquet(job.output.queries)
write_tsv(funnel, job.output.funnel)
job.log.info("%d queries", queries.height)
