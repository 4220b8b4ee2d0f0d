"""What a network reads of its users, a batch at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from doings.encoding.word_vectors.lookup import WordVectors
from doings.predict.paper.attributes import Scaler
from doings.predict.paper.documents import Documents
from doings.predict.paper.layers import Texts


@dataclass(frozen=True)
class Sources:
    """The stored inputs of a variant. Those that it leaves out are empty."""

    words: WordVectors
    history: Sequence[str | Path] = ()
    """Folders of documents, one a shard."""
    profile: Sequence[str | Path] = ()
    attributes: pl.DataFrame | None = None


class Batches:
    """Gives the network's input for rows of `users`, with at most `documents` of each history."""

    def __init__(
        self, sources: Sources, users: pl.Series, scaler: Scaler | None, *, documents: int
    ) -> None:
        self.documents = documents
        self._vectors = sources.words.vectors
        folders = {"history": sources.history, "profile": sources.profile}
        self._texts = {part: Documents(each, users) for part, each in folders.items() if each}
        self._attributes = None
        if scaler and sources.attributes is not None:
            self._attributes = scaler.apply(sources.attributes, users)

    def __call__(self, rows: np.ndarray, rng: np.random.Generator) -> dict[str, Any]:
        inputs: dict[str, Any] = {
            part: Texts.of(*texts.sample(rows, self.documents, rng), vectors=self._vectors)
            for part, texts in self._texts.items()
        }
        if self._attributes is not None:
            inputs["attributes"] = self._attributes[rows]
        return inputs
