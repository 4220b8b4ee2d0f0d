"""The classifier's vocabulary, and vectors that tell each word's part of speech and meaning."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.decomposition import PCA
from sklearn.utils.extmath import randomized_svd

from doings.clusters.sums import unit_rows
from doings.encoding.cache import cached_encoder
from doings.encoding.encoder import load_encoder
from doings.extraction.clauses.tokens import EDGE, SHAPES, Tokens
from doings.extraction.text_buffer import TextBuffer
from doings.settings.stages import ClusterSettings

# No word is kept that fewer people wrote, so that the weights can tell of nobody.
MIN_AUTHORS = 30
_NEIGHBOURS, _CONTEXT_WORDS, _DIMENSIONS = (-2, -1, 1, 2), 2000, 96


def choose_words(posts: pl.DataFrame) -> list[str]:
    """EDGE, SHAPES, and then the common words, the commonest first."""
    used = []
    for part, tokens in _tokenised(posts):
        post = np.searchsorted(tokens.edges, np.arange(len(tokens.words))).clip(1) - 1
        users = part["user_id"].hash().gather(post)
        used.append(pl.DataFrame({"word": tokens.words, "user": users}).unique())
    authors = pl.concat(used).unique().group_by("word").len().sort("len", "word", descending=True)
    common = authors.filter(pl.col("len") >= MIN_AUTHORS)["word"]
    return [EDGE, *SHAPES, *common.filter(~common.str.contains("^[@#].|^[0-9]{2}"))]


def word_vectors(posts: pl.DataFrame, words: list[str]) -> np.ndarray:
    """The SVD of PPMI with each neighbour, beside the encoder's PCA: (n_words, 2 * 96)."""
    vocabulary = pl.Enum(words)
    counts = np.zeros((len(_NEIGHBOURS), len(words) * _CONTEXT_WORDS), np.float32)
    for _, tokens in _tokenised(posts):
        ids = tokens.ids(vocabulary).astype(np.int64)
        for row, step in zip(counts, _NEIGHBOURS, strict=True):
            other = np.roll(ids, -step)
            np.add.at(row, (ids * _CONTEXT_WORDS + other)[other < _CONTEXT_WORDS], np.float32(1))
    table = csr_array(np.hstack(list(counts.reshape(len(counts), len(words), -1)))).tocoo()
    context = table.sum(axis=0) ** 0.75
    expected = table.sum(axis=1)[table.row] * (context / context.sum())[table.col]
    table.data = np.log(table.data / expected).clip(0)
    left, singular, _ = randomized_svd(table.tocsr(), _DIMENSIONS, random_state=0)
    encoder = load_encoder(cached_encoder(ClusterSettings().encoder, threads=2), threads=2)
    meaning = PCA(_DIMENSIONS, random_state=0).fit_transform(encoder.encode(words))
    parts = [unit_rows(left * np.sqrt(singular)), meaning]
    return np.hstack([(part - part.mean(axis=0)) / part.std(axis=0).mean() for part in parts])


def _tokenised(posts: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, Tokens]]:
    for part in posts.iter_slices(10_000):
        yield part, Tokens.of(TextBuffer(part["text"]), range(len(part)))
