"""Reading the study's tables."""

from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from doings.parts import count_rows
from doings.predict.protocol.classes import Fold

_BATCH_CELLS = 1 << 21


def read_clusters(assignments: str | Path, centroids: str | Path) -> tuple[pl.DataFrame, int]:
    """The `cluster` of each `infinitive` in the chosen clustering, and its k."""
    k = count_rows(pl.scan_parquet(centroids))
    return pl.scan_parquet(assignments).filter(k=k).drop("k").collect(), k


def read_fold(examples: str | Path) -> Fold:
    """The fold whose `examples.parquet` this is."""
    classes = Path(examples).with_name("classes.parquet")
    return Fold(pl.read_parquet(examples), pl.read_parquet(classes))


def read_scores(path: str | Path, users: pl.Series, labels: int) -> np.ndarray:
    """A model's probabilities as `users` by labels. A faulty answer must never be scored."""
    answered = pl.read_parquet(path, columns=["user_id"])["user_id"]
    if not answered.sort().equals(users.sort()):
        raise ValueError(f"{path} must score each test user once, and nobody else.")
    rows = answered.replace_strict(users, range(len(users))).to_numpy()
    probabilities = np.empty((len(users), labels), dtype=np.float32)
    # Decoding the whole column at once takes several times its size.
    size = max(1, _BATCH_CELLS // labels)
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(size, columns=["probabilities"], use_threads=False):
            block = batch[0].flatten().to_numpy(zero_copy_only=False).reshape(len(batch), -1)
            if block.shape[1] != labels or not np.isfinite(block).all():
                raise ValueError(f"{path} must give each user {labels} finite probabilities.")
            probabilities[rows[: len(block)]] = block
            rows = rows[len(block) :]
    return probabilities
