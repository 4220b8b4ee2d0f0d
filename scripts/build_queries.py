import job

from doings.extraction.queries.sources import load_queries

queries, funnel = load_queries(job.settings)
job.write(queries=queries, funnel=funnel)
