"""Word vectors from the sentence encoder, for studies without GloVe.

A word is encoded alone and projected on the leading principal axes of the encoder's vocabulary.
"""

import string
import unicodedata
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

from doings.encoding.encoder import load_encoder
from doings.encoding.word_vectors.lookup import save_vectors
from doings.encoding.word_vectors.tokens import CLITICS, TAGS

DIMENSIONS = 100

_AXES = "axes.npz"
_SPREAD = 0.5  # the standard deviation of a component, about that of GloVe's
_EMOJI = (*range(0x2600, 0x27C0), *range(0x1F300, 0x1F700), *range(0x1F900, 0x1FA00))


def derive_vectors(encoder_folder: Path, folder: Path, *, threads: int) -> None:
    """Store vectors for the words of the encoder's tokenizer, the tags, punctuation and emoji."""
    words = _whole_words(encoder_folder)
    emoji = {chr(code): unicodedata.name(chr(code), "").lower() for code in _EMOJI}
    readings = {word: word for word in [*words, *string.punctuation]} | TAGS | CLITICS | emoji
    encoded = load_encoder(encoder_folder, threads=threads).encode(readings.values())
    fitted = encoded[: len(words)].astype(np.float64)
    with threadpool_limits(1):  # sums in one order, whatever the cores
        variances, axes = np.linalg.eigh(np.cov(fitted, rowvar=False))
    scale = _SPREAD / np.sqrt(variances[-DIMENSIONS:].mean())
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / _AXES, mean=fitted.mean(axis=0), axes=scale * axes[:, ::-1][:, :DIMENSIONS])
    save_vectors([(list(readings), project(encoded, folder))], folder)


def project(encoded: np.ndarray, folder: str | Path) -> np.ndarray:
    """Bring words that the encoder has encoded into the space of the derived vectors."""
    with np.load(Path(folder, _AXES)) as saved, threadpool_limits(1):
        return ((encoded - saved["mean"]) @ saved["axes"]).astype(np.float32)


def _whole_words(encoder_folder: Path) -> list[str]:
    tokenizer = Tokenizer.from_file(str(min(encoder_folder.rglob("tokenizer.json"))))
    entries = tokenizer.decode_batch([[entry] for entry in range(tokenizer.get_vocab_size())])
    return list(dict.fromkeys(filter(str.isalpha, (entry.strip().lower() for entry in entries))))
