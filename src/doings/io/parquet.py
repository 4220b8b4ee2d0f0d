"""Parquet files that are never in memory whole."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

_ROW_GROUP = 65_536


def write_tables(
    parts: Iterable[tuple[str, pl.DataFrame]], paths: Mapping[str, str | Path]
) -> None:
    """Append each frame, in row groups of its own, to the file of its name."""
    writers: dict[str, pq.ParquetWriter] = {}
    with ExitStack() as files:
        for name, part in parts:
            if name not in writers:
                writers[name] = files.enter_context(_writer(paths[name], part))
            writers[name].write_table(part.to_arrow(), _ROW_GROUP)


def write_parts(parts: Iterable[pl.DataFrame], path: str | Path) -> int:
    """Write one or more frames as one file. Returns its number of rows."""
    write_tables((("", part) for part in parts), {"": path})
    return pq.read_metadata(path).num_rows


def read_parts(path: str | Path, rows: int) -> Iterator[pl.DataFrame]:
    """Decoding a whole column of vectors at once would take several times its size."""
    with pq.ParquetFile(path) as file:
        yield from map(pl.DataFrame, file.iter_batches(rows, use_threads=False))


def _writer(path: str | Path, like: pl.DataFrame) -> pq.ParquetWriter:
    # Vectors neither repeat nor compress, and trying takes a long time.
    compact = pl.Array not in like.dtypes
    return pq.ParquetWriter(
        path,
        like.clear().to_arrow().schema,
        compression="zstd" if compact else "none",
        use_dictionary=compact,
        write_statistics=compact,
    )
