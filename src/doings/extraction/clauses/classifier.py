"""A small network that reads the tokens around a verb. `training/train.py` makes its weights."""

from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Self

import numpy as np

from doings.extraction.clauses.verbs import Lexicon

WEIGHTS = Path(__file__).parent / "data" / "classifier.npz"
SUBJECTS = ("i", "we", "dropped")
MIN_CONFIDENCE = 0.4
# Right after "I" or "we", the cues have already settled much of what the classifier doubts.
MIN_CONFIDENCE_WITH_SUBJECT = 0.2

_BLOCK = 1024


@dataclass(frozen=True)
class Classifier:
    """Embeddings of the context, side by side, under dense layers with ReLU between them.

    Weights and activations are whole numbers so small that float32 sums them exactly. A verb's
    score is thus the same on any machine, whatever else is in its batch.
    """

    lexicon: Lexicon
    embeddings: np.ndarray
    """Of each word in lower case, and then of each capitalised: (2 * n_words, n_dimensions)."""
    layers: list[tuple[np.ndarray, ...]]
    """Each one's weights, bias and scale: y = round(relu((x @ weights + bias) * scale))."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            words, lower = file["words"].tobytes().decode().split(" "), file["embeddings"]
            flags = np.repeat([0, file["capital"]], len(words))[:, None]
            depths = takewhile(lambda depth: f"weights_{depth}" in file, count())
            layers = [
                tuple(
                    file[f"{part}_{at}"].astype(np.float32) for part in ("weights", "bias", "scale")
                )
                for at in depths
            ]
        embeddings = np.hstack([np.vstack([lower, lower]), flags]).astype(np.float32)
        return cls(Lexicon(words), embeddings, layers)

    def predict(self, ids: np.ndarray, capitalised: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each verb's confidence and its index in SUBJECTS, from its context: (n_verbs, n_slots).

        The confidence is P(yes) + P(unscored) / 2, where `yes` is a clear activity and `unscored`
        one on which careful coders could differ.
        """
        rows = ids + capitalised * (len(self.embeddings) // 2)
        blocks = np.array_split(rows, 1 + len(rows) // _BLOCK)
        logits = np.concatenate([self._logits(block) for block in blocks]).astype(np.float64)
        odds = np.exp(logits[:, :3] - logits[:, :3].max(axis=1, keepdims=True))
        confidence = (odds[:, 1] / 2 + odds[:, 2]) / odds.sum(axis=1)
        return confidence.round(3), logits[:, 3:].argmax(axis=1)

    def _logits(self, rows: np.ndarray) -> np.ndarray:
        *hidden, (weights, bias, scale) = self.layers
        x = self.embeddings.take(rows, axis=0).reshape(len(rows), len(hidden[0][0]))
        for w, b, s in hidden:
            x = np.rint((x @ w + b) * s).clip(0, 1023)
        return (x @ weights + bias) * scale


@cache
def bundled_classifier() -> Classifier:
    return Classifier.load(WEIGHTS)
