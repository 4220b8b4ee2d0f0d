"""Word vectors from the sentence encoder, for studies without GloVe.

A word is encoded alone and projected on the leading principal axes of the encoder's vocabulary.
"""

import string
import unicodedata
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

from doings.encoding.encoder import Encoder
from doings.encoding.word_vectors.tokens import CLITICS, TAGS

DIMENSIONS = 100
PCA_FILE = "axes.npz"

_SPREAD = 0.5  # the standard deviation of a component, about that of GloVe's
_EMOJI = (*range(0x2600, 0x27C0), *range(0x1F300, 0x1F700), *range(0x1F900, 0x1FA00))


def derive_vectors(
    encoder: Encoder, words: list[str]
) -> tuple[list[str], np.ndarray, dict[str, np.ndarray]]:
    """The words with the tags, punctuation and emoji; their vectors; and the PCA for `project`."""
    emoji = {chr(code): unicodedata.name(chr(code), "").lower() for code in _EMOJI}
    texts = {word: word for word in [*words, *string.punctuation]} | TAGS | CLITICS | emoji
    encoded = encoder.encode(texts.values())
    fitted = encoded[: len(words)].astype(np.float64)
    with threadpool_limits(1):  # sums in one order, whatever the cores
        variances, axes = np.linalg.eigh(np.cov(fitted, rowvar=False))
    scale = _SPREAD / np.sqrt(variances[-DIMENSIONS:].mean())
    pca = {"mean": fitted.mean(axis=0), "axes": scale * axes[:, ::-1][:, :DIMENSIONS]}
    return list(texts), project(encoded, **pca), pca


def project(encoded: np.ndarray, mean: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Word vectors (n_words, DIMENSIONS) from the encoder's embeddings of those words."""
    with threadpool_limits(1):
        return ((encoded - mean) @ axes).astype(np.float32)


def load_words(encoder_folder: str | Path) -> list[str]:
    """The whole words of an encoder's tokenizer, in lower case."""
    tokenizer = Tokenizer.from_file(str(min(Path(encoder_folder).rglob("tokenizer.json"))))
    entries = tokenizer.decode_batch([[entry] for entry in range(tokenizer.get_vocab_size())])
    return list(dict.fromkeys(filter(str.isalpha, (entry.strip().lower() for entry in entries))))
