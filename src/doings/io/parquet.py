"""Writing a Parquet file that is never in memory whole."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

_ROW_GROUP = 65_536


def write_parts(parts: Iterable[pl.DataFrame], path: str | Path) -> int:
    """Write one or more frames as one file, each in row groups of its own. Returns the rows."""
    parts = iter(parts)
    first = next(parts)
    # Vectors neither repeat nor compress, and trying takes a long time.
    compact = pl.Array not in first.dtypes
    with pq.ParquetWriter(
        path,
        first.clear().to_arrow().schema,
        compression="zstd" if compact else "none",
        use_dictionary=compact,
        write_statistics=compact,
    ) as writer:
        writer.write_table(first.to_arrow(), _ROW_GROUP)
        del first
        for part in parts:
            writer.write_table(part.to_arrow(), _ROW_GROUP)
    return pq.read_metadata(path).num_rows
