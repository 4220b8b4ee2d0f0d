import job

from pathlib import Path

import polars as pl

from doings.extraction.extractor import Extractor
from doings.io.tsv import write_tsv
from doings.parts import ROW_GROUP
from doings.schemas import ACTIVITY_KEY

posts = pl.scan_parquet(Path(job.input.posts) / f"part-{job.wildcards.shard}.parquet", glob=False)
extractor = Extractor(pl.read_parquet(job.input.queries))
phrases = extractor.extract_scanned(posts).sort(ACTIVITY_KEY)
phrases.write_parquet(job.output.phrases, row_group_size=ROW_GROUP)
write_tsv(extractor.funnel(), job.output.funnel)
job.log.info("%d valid phrases", phrases.height)
