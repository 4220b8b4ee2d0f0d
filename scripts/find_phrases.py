import job

from doings.extraction.extractor import Extractor
from doings.parts import ROW_GROUP
from doings.schemas import ACTIVITY_KEY

extractor = Extractor(job.read("queries"), job.settings.extraction)
phrases = extractor.extract(job.scan("posts")).sort(ACTIVITY_KEY)
phrases.write_parquet(job.output.phrases, row_group_size=ROW_GROUP)
job.write(funnel=extractor.funnel())
