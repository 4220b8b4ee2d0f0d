"""Users' documents as token ids on disk, from which training reads only what a step needs.

A folder holds the tokens end to end, where each document starts, and each user's run of documents.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from doings.encoding.word_vectors.lookup import WordVectors
from doings.lstm.packing import positions

_TOKENS, _STARTS, _USERS = "tokens.int32", "starts.int64", "users.parquet"
_COUNTS = pl.Schema({"user_id": pl.String, "documents": pl.Int64})


def save_documents(
    batches: Iterable[pl.DataFrame], word_vectors: WordVectors, folder: Path, *, max_tokens: int
) -> float:
    """Store frames of `user_id` and `text` that keep each user's rows together.

    Tokens without a vector are left out, and the share that has one is returned. A text of n
    tokens becomes ceil(n / max_tokens) documents of equal length.
    """
    folder.mkdir(parents=True, exist_ok=True)
    counts, read, written = [_COUNTS.to_frame()], 0, 0
    with (folder / _TOKENS).open("wb") as token_file, (folder / _STARTS).open("wb") as starts:
        for batch in batches:
            tokens = word_vectors.look_up(batch["text"])
            known = tokens.drop_nulls("id")
            lengths = np.bincount(known["row"].to_numpy(), minlength=len(batch))
            pieces = -(-lengths // max_tokens)
            text = np.repeat(np.arange(len(batch)), pieces)
            text_starts = written + np.cumsum(lengths) - lengths
            (text_starts[text] + positions(pieces) * lengths[text] // pieces[text]).tofile(starts)
            known["id"].cast(pl.Int32).to_numpy().tofile(token_file)
            counts.append(_sum_runs(batch.select("user_id", documents=pl.Series(pieces))))
            read, written = read + len(tokens), written + len(known)
        np.int64(written).tofile(starts)
    users = _sum_runs(pl.concat(counts))
    if users["user_id"].is_duplicated().any():
        raise ValueError("a user's texts must follow one another")
    first = pl.col("documents").cum_sum() - pl.col("documents")
    users.with_columns(first=first).write_parquet(folder / _USERS)
    return written / read if read else 1.0


@dataclass(frozen=True)
class Documents:
    folders: Sequence[str | Path]
    index: np.ndarray
    """(n_users, 3): the number of each user's folder, their first document in it, and how many."""

    @classmethod
    def load(cls, folders: Sequence[str | Path], users: pl.DataFrame) -> Self:
        stored = pl.concat(
            pl.read_parquet(Path(folder, _USERS)).with_columns(folder=number)
            for number, folder in enumerate(folders)
        )
        # An earlier run with more shards leaves its last ones behind.
        current = stored.unique("user_id", keep="first")
        index = users.join(current, on="user_id", how="left", maintain_order="left")
        return cls(folders, index.select("folder", "first", "documents").fill_null(0).to_numpy())

    def sample(
        self, rows: np.ndarray, limit: int, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Up to `limit` documents of each user: tokens end to end, lengths, and counts by user."""
        tokens, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
        # Mapping anew for each batch keeps neither files open nor pages resident.
        mapped = cache(lambda folder: _load_arrays(self.folders[folder]))
        for folder, first, count in self.index[rows]:
            if not count:
                continue
            drawn = rng.choice(count, limit, replace=False) if count > limit else np.arange(count)
            starts, stored = mapped(folder)
            start, end = starts[first + drawn], starts[first + drawn + 1]
            lengths.append(end - start)
            tokens.append(stored[np.repeat(start, lengths[-1]) + positions(lengths[-1])])
        counts = np.minimum(self.index[rows, 2], limit)
        return np.concatenate(tokens), np.concatenate(lengths), counts


def _load_arrays(folder: str | Path) -> tuple[np.ndarray, np.ndarray]:
    starts = np.memmap(Path(folder, _STARTS), np.int64, "r")
    return np.asarray(starts), np.asarray(np.memmap(Path(folder, _TOKENS), np.int32, "r"))


def _sum_runs(counts: pl.DataFrame) -> pl.DataFrame:
    runs = counts.group_by(pl.col("user_id").rle_id().alias("run"), maintain_order=True)
    return runs.agg(pl.first("user_id"), pl.sum("documents")).drop("run")
