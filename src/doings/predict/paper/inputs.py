"""What a network reads of the participants."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from doings.encoding.word_vectors.lookup import WordVectors
from doings.errors import InputError
from doings.predict.paper.documents import Documents


@dataclass(frozen=True)
class Inputs:
    """The inputs of one variant, in which a user is addressed by their row of `users`."""

    users: pl.Series
    word_vectors: WordVectors
    documents: dict[str, Documents]
    """The `history` and the `profile`, if the variant reads them."""
    attributes: pl.DataFrame
    """(n_users, n_attributes), with no column if the variant reads none."""

    @classmethod
    def load(cls, paths: Mapping[str, Sequence[str | Path]]) -> Self:
        """From the files that each of `input_paths` stands for."""
        users = pl.read_parquet(paths["participants"][0], columns=["user_id"]).sort("user_id")
        documents = {
            part: Documents.load(paths[part], users)
            for part in ("history", "profile")
            if part in paths
        }
        table = pl.read_parquet(paths["attributes"][0]) if "attributes" in paths else users
        attributes = users.join(table, on="user_id", how="left", maintain_order="left")
        word_vectors = WordVectors.load(paths["word_vectors"][0])
        return cls(users["user_id"], word_vectors, documents, attributes.drop("user_id"))

    def rows(self, user_ids: Iterable[str | int]) -> np.ndarray:
        wanted = pl.Series(map(str, user_ids), dtype=pl.String)
        if len(unknown := wanted.filter(~wanted.is_in(self.users.implode()))):
            raise InputError(
                f"{len(unknown):,} of these user ids are of no participant, such as `{unknown[0]}`."
                " A network scores only those in results/study/participants.parquet."
            )
        return self.users.search_sorted(wanted).to_numpy().astype(np.int64)
