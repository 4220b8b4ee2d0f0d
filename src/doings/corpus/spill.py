"""Rows put aside on disk by user, so that each shard can be taken up alone."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

_BUFFER_BYTES = 128 * 2**20
_BUFFER_ROWS = 1_000_000


@dataclass
class Spill:
    folder: Path
    shards: int
    schema: pl.Schema
    _waiting: list[pl.DataFrame] = field(default_factory=list)
    _bytes: float = 0
    _rows: int = 0
    _runs: int = 0

    def add(self, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        self._waiting.append(rows)
        self._bytes += rows.estimated_size()
        self._rows += rows.height
        if self._bytes > _BUFFER_BYTES or self._rows > _BUFFER_ROWS:
            self._flush()

    def take(self, shard: int) -> pl.DataFrame:
        """All the rows of a shard, in the order in which they were added. Each is taken once."""
        parts = [self.schema.to_frame()]
        for run in range(self._runs):
            if (path := self._path(shard, run)).exists():
                parts.append(pl.read_ipc(path.read_bytes()))
                path.unlink()
        return pl.concat(parts + [rows.filter(self._shard() == shard) for rows in self._waiting])

    def _flush(self) -> None:
        self.folder.mkdir(exist_ok=True)
        rows = pl.concat(self._waiting).with_columns(shard=self._shard())
        for (shard,), part in rows.partition_by("shard", include_key=False, as_dict=True).items():
            part.write_ipc(self._path(shard, self._runs))
        self._waiting, self._bytes, self._rows, self._runs = [], 0, 0, self._runs + 1

    def _shard(self) -> pl.Expr:
        return pl.col("user_id").hash() % self.shards

    def _path(self, shard: int, run: int) -> Path:
        return self.folder / f"{shard}-{run}.arrow"
