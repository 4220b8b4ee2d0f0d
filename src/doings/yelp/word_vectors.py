"""A review's words, and the paper's skip-gram vectors for them."""

import math

import numpy as np
import polars as pl

_DIMENSIONS = 100
_NORM = 5

# Skip-gram needs many more passes over a small sample than gensim's usual five.
_WORDS_TO_SEE = 3_000_000
_EPOCHS = (5, 20)


def tokenize(texts: pl.Series) -> pl.Series:
    """Lists of lower-case words, without links, addresses, handles and numbers."""
    plain = texts.str.to_lowercase().str.replace_all("’", "'", literal=True)
    plain = plain.str.replace_all(r"(?:https?://|www\.)\S+|\S*@\w\S*", " ")
    return plain.str.extract_all(r"\p{L}+(?:'\p{L}+)?").alias("words")


def train_word_vectors(words: pl.Series, *, seed: int) -> tuple[list[str], np.ndarray]:
    """The words that occur at least twice, and centred vectors of one norm: (n_words, 100)."""
    from gensim.models import Word2Vec

    epochs = np.clip(math.ceil(_WORDS_TO_SEE / max(words.list.len().sum(), 1)), *_EPOCHS)
    # With more than one worker the vectors would differ from run to run.
    trained = Word2Vec(
        words.to_list(),
        vector_size=_DIMENSIONS,
        sg=1,
        window=5,
        min_count=2,
        epochs=int(epochs),
        seed=seed,
        workers=1,
    ).wv
    vectors = trained.vectors - trained.vectors.mean(axis=0)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return trained.index_to_key, vectors / np.maximum(lengths, 1e-6) * _NORM
