"""A table of word vectors on disk. Nothing in it depends on the corpus."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from doings.encoding.word_vectors.tokens import tokenise

_WORDS, _VECTORS = "words.parquet", "vectors.float32"


class WordVectors:
    def __init__(self, folder: str | Path) -> None:
        self.words = pl.read_parquet(Path(folder, _WORDS))["word"]
        flat = np.memmap(Path(folder, _VECTORS), np.float32, "r")
        self.vectors = np.asarray(flat).reshape(len(self.words), -1)
        self.dimensions: int = self.vectors.shape[1]

    def number(self, texts: pl.Series) -> pl.DataFrame:
        """`tokenise`, with each token's row of `vectors` in `word`, or null if it has none."""
        tokens = tokenise(texts)
        known = self.words.to_frame("token").with_row_index("word")
        known = known.join(tokens.select(pl.col("token").unique()), on="token", how="semi")
        return tokens.join(known, on="token", how="left", maintain_order="left")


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
