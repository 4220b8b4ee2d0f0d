import job

from pathlib import Path

import polars as pl

from doings.activities.extraction import ORDER, Extractor
from doings.schemas import POSTS
from doings.sharing import write_tsv

shard = Path(job.input.posts) / f"part-{job.wildcards.shard}.parquet"
posts = pl.read_parquet(shard, columns=POSTS.names())
extractor = Extractor(pl.read_parquet(job.input.queries))
phrases = extractor.extract(posts).sort(ORDER)
phrases.write_parquet(job.output.phrases)
write_tsv(extractor.funnel(), job.output.funnel)
job.log.info("%d valid phrases in %d posts", phrases.height, posts.height)
