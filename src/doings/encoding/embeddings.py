"""The table of phrase vectors, written and read in blocks so that memory stays flat."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from doings import schemas
from doings.encoding.encoder import Encoder
from doings.progress import progress

BLOCK = 16_384


def distinct_phrases(activities: pl.LazyFrame) -> pl.DataFrame:
    """Each `infinitive` once, in order, with the `count` of its occurrences."""
    counted = activities.group_by("infinitive").agg(count=pl.len())
    return counted.sort("infinitive").collect(engine="streaming")


def write_embeddings(phrases: pl.DataFrame, encoder: Encoder, path: str | Path) -> None:
    """Write `distinct_phrases` with their vectors."""
    schema = schemas.embeddings(encoder.dimensions)
    # Vectors neither repeat nor compress, and trying takes a long time.
    writer = pq.ParquetWriter(
        path,
        pl.DataFrame(schema=schema).to_arrow().schema,
        use_dictionary=False,
        compression={"infinitive": "zstd"},
        write_statistics=["infinitive"],
    )
    with writer, progress(label="Encoding", unit="phrases", total=len(phrases)) as bar:
        for block in phrases.iter_slices(BLOCK):
            vectors = pl.Series(encoder.encode(block["infinitive"]))
            writer.write_table(block.with_columns(embedding=vectors).select(*schema).to_arrow())
            bar.update(len(block))


def vector_blocks(path: str | Path) -> Iterator[np.ndarray]:
    """The vectors of the table, in order, a block at a time."""
    table = pl.scan_parquet(path)
    for start in range(0, table.select(pl.len()).collect().item(), BLOCK):
        yield table.select("embedding").slice(start, BLOCK).collect().to_series().to_numpy()
