import job

import logging
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from doings.encoding.word_vectors.lookup import WordVectors
from doings.predict.paper.documents import write_documents
from doings.progress import progress

BATCH_ROWS = 5000

table, column = pq.ParquetFile(job.input.texts), job.settings.column
batches = table.iter_batches(BATCH_ROWS, columns=["user_id", column], use_threads=False)
total = -(-table.metadata.num_rows // BATCH_ROWS)
known = write_documents(
    (
        pl.DataFrame(batch).rename({column: "text"})
        for batch in progress(batches, label="Tokens", unit="batches", total=total)
    ),
    WordVectors(job.input.words),
    Path(job.output.documents),
    max_tokens=job.settings.max_tokens,
)
job.log.log(
    logging.INFO if known > 0.5 else logging.WARNING,
    "%.0f%% of the tokens in %s have a word vector. The network reads only those.",
    100 * known,
    job.input.texts,
)
