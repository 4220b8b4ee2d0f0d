"""The table of phrase vectors, written and read in blocks so that memory stays flat."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from doings import schemas
from doings.encoding.encoder import Encoder
from doings.parts import count_rows, ranges
from doings.progress import progress

BLOCK = 8192


def distinct_phrases(activities: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    """Each `infinitive` once, in order, with the `count` of its occurrences, in a few parts."""
    for within in ranges(activities, "infinitive"):
        counted = activities.filter(within).group_by("infinitive").agg(count=pl.len())
        yield counted.sort("infinitive").collect(engine="streaming")


def write_embeddings(activities: pl.LazyFrame, encoder: Encoder, path: str | Path) -> int:
    """Write the distinct phrases with their vectors, and say how many they are."""
    schema = schemas.embeddings(encoder.dimensions)
    # Vectors neither repeat nor compress, and trying takes a long time.
    writer = pq.ParquetWriter(
        path,
        pl.DataFrame(schema=schema).to_arrow().schema,
        use_dictionary=False,
        compression={"infinitive": "zstd"},
        write_statistics=["infinitive"],
    )
    total = sum(map(len, distinct_phrases(activities)))
    with writer, progress(label="Encoding", unit="phrases", total=total) as bar:
        for part in distinct_phrases(activities):
            for block in part.iter_slices(BLOCK):
                vectors = pl.Series(encoder.encode(block["infinitive"]))
                block = block.with_columns(embedding=vectors).select(*schema).cast(schema)
                writer.write_table(block.to_arrow())
                bar.update(len(block))
    return total


def embedding_blocks(path: str | Path) -> Iterator[tuple[pl.Series, np.ndarray]]:
    """The phrases and vectors of the table, in order, a block at a time."""
    table = pl.scan_parquet(path).select("infinitive", "embedding")
    for start in range(0, count_rows(table), BLOCK):
        block = table.slice(start, BLOCK).collect()
        yield block["infinitive"], block["embedding"].to_numpy()


def read_vectors(path: str | Path, rows: np.ndarray) -> np.ndarray:
    """The vectors of some rising `rows` of the table."""
    dimensions = pq.read_schema(path).field("embedding").type.list_size
    wanted = np.empty((len(rows), dimensions), dtype=np.float32)
    start = 0
    for _, vectors in embedding_blocks(path):
        here = slice(*np.searchsorted(rows, [start, start + len(vectors)]))
        wanted[here] = vectors[rows[here] - start]
        start += len(vectors)
    return wanted
