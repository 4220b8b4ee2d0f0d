"""Opening a prepared encoder."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np


class Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        import torch
        from sentence_transformers import SentenceTransformer

        torch.set_num_threads(threads)
        self._model = SentenceTransformer(str(folder / "stock"))
        self._limit = self._model.max_seq_length
        self.dimensions: int = self._model.get_embedding_dimension()

    def encode(self, texts: Iterable[str], *, max_tokens: int | None = None) -> np.ndarray:
        """One unit float32 row for each text, of which the first `max_tokens` tokens are read."""
        self._model.max_seq_length = min(max_tokens or self._limit, self._limit)
        vectors = self._model.encode(list(texts), normalize_embeddings=True)
        return np.asarray(vectors, dtype=np.float32).reshape(-1, self.dimensions)


def load_encoder(folder: str | Path, *, threads: int = 1) -> Encoder:
    return Encoder(Path(folder), threads)
