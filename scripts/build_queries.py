import job

from doings.extraction.queries.sources import load_queries
from doings.settings.stages import ExtractSettings

queries, funnel = load_queries(ExtractSettings.of(job.settings))
job.write(queries=queries, funnel=funnel)
