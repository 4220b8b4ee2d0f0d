"""How many shards a corpus needs, judged without opening its files."""

import math
from collections.abc import Iterable
from pathlib import Path

SHARD_BYTES = 125e6

# Bytes of posts for each byte of a file, by extension. Most of a JSON export is metadata.
_GROWTH = {".parquet": 5, ".xlsx": 3, ".gz": 4, ".tgz": 4, ".bz2": 5, ".xz": 6, ".zst": 6}
_GROWTH_IN_JSON = 0.5
_BYTES_PER_DOLLAR = 200 * 300


def count_shards(files: Iterable[Path], *, max_usd: float = 0) -> int:
    """Enough shards for these files, and for what `max_usd` can buy from X."""
    size = sum(map(_expected_bytes, files)) + max_usd * _BYTES_PER_DOLLAR
    return max(1, math.ceil(size / SHARD_BYTES))


def _expected_bytes(file: Path) -> float:
    share = _GROWTH_IN_JSON if "json" in file.name.lower() else 1
    return file.stat().st_size * share * _GROWTH.get(Path(file.name).suffix.lower(), 1)
