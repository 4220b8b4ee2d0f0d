"""A table of word vectors on disk. Nothing in it depends on the corpus."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from doings.encoding.word_vectors.tokens import tokenise

_WORDS, _VECTORS = "words.parquet", "vectors.float32"


class WordVectors(NamedTuple):
    words: pl.Series
    vectors: np.ndarray
    """(n_words, dimensions), mapped from the file."""

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        words = pl.read_parquet(Path(folder, _WORDS))["word"]
        flat = np.memmap(Path(folder, _VECTORS), np.float32, "r")
        return cls(words, np.asarray(flat).reshape(len(words), -1))

    def look_up(self, texts: pl.Series) -> pl.DataFrame:
        """`tokenise`, with each token's row of `vectors` in `id`, or null if it has none."""
        tokens = tokenise(texts)
        known = self.words.to_frame("token").with_row_index("id")
        known = known.join(tokens.select(pl.col("token").unique()), on="token", how="semi")
        return tokens.join(known, on="token", how="left", maintain_order="left")

    def fingerprint(self) -> str:
        """Tells one table from another by some thousand of its rows."""
        sample = self.vectors[:: max(1, len(self.vectors) // 1000)]
        return hashlib.sha256(sample.tobytes()).hexdigest()


def save_vectors(blocks: Iterable[tuple[list[str], np.ndarray]], folder: Path) -> None:
    """Store words in lower case. Of two spellings the first stays, in GloVe the commoner."""
    folder.mkdir(parents=True, exist_ok=True)
    seen: dict[str, None] = {}
    with (folder / _VECTORS).open("wb") as file:
        for words, vectors in blocks:
            new = []
            for row, word in enumerate(map(str.lower, words)):
                if word not in seen:
                    seen[word] = None
                    new.append(row)
            vectors[new].astype(np.float32).tofile(file)
    pl.DataFrame({"word": list(seen)}).write_parquet(folder / _WORDS)
