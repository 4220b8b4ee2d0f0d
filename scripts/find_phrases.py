import job

import polars as pl

from doings.extraction.extractor import Extractor
from doings.parts import ROW_GROUP
from doings.schemas import ACTIVITY_KEY

extractor = Extractor(pl.read_parquet(job.input.queries))
phrases = extractor.extract(pl.scan_parquet(job.shard_of_posts())).sort(ACTIVITY_KEY)
phrases.write_parquet(job.output.phrases, row_group_size=ROW_GROUP)
job.write(funnel=extractor.funnel())
