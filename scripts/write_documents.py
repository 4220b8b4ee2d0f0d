import job

from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from doings.encoding.word_vectors.lookup import WordVectors
from doings.predict.paper.documents import save_documents
from doings.progress import progress

BATCH_ROWS = 5000

table, column = pq.ParquetFile(job.input.texts), job.settings.column
batches = table.iter_batches(BATCH_ROWS, columns=["user_id", column], use_threads=False)
total = -(-table.metadata.num_rows // BATCH_ROWS)
bar = progress(batches, label="Tokens", unit="batches", total=total)
known = save_documents(
    (pl.DataFrame(batch).rename({column: "text"}) for batch in bar),
    WordVectors.load(job.input.word_vectors),
    Path(job.output.documents),
    max_tokens=job.settings.max_tokens,
)
# The shards are alike, so the first speaks for all.
tell = job.log.warning if known < 0.5 and not int(job.wildcards.get("shard", 0)) else job.log.info
tell(f"The network reads only the {known:.0%} of tokens in {job.input.texts} that have a vector.")
