"""Our own model, `semantic`: three scores for each class, added up.

They are a ridge classifier on the sentence vectors, nearness to the bundled examples, and naive
Bayes on TF-IDF. The constants come from cross-validation within training businesses.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
import polars as pl
from gensim.parsing.porter import PorterStemmer
from scipy import linalg
from scipy.special import logsumexp
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.naive_bayes import ComplementNB

from doings.yelp.vectors import unit
from doings.yelp.word_vectors import tokenize

_KERNEL_SHARPNESS = 2.0
_PENALTY = 0.15
_BALANCE = 0.7
_MAX_LANDMARKS = 4000
_EXAMPLE_SHARPNESS = 15
_EXAMPLE_WEIGHT = 2.0
_BAYES_WEIGHT = 0.6
_BLOCK = 4096

stem = lru_cache(2**16)(PorterStemmer().stem)


@dataclass(frozen=True)
class VectorRidge:
    """A linear classifier on a text's Gaussian similarities to some of the training reviews."""

    centres: tuple[np.ndarray, np.ndarray]
    landmarks: np.ndarray
    weights: np.ndarray

    @classmethod
    def fit(cls, train: pl.DataFrame) -> Self:
        """Learn `label` from `whole` and `focus`."""
        whole, focus, labels = (train[name].to_numpy() for name in ("whole", "focus", "label"))
        centres = whole.mean(axis=0), focus.mean(axis=0)
        points = _points(whole, focus, centres)
        landmarks = points[:: -(-len(points) // _MAX_LANDMARKS)]
        sizes = np.bincount(labels)
        importance = np.sqrt((sizes.mean() / sizes) ** _BALANCE)[labels, None]
        targets = (np.eye(len(sizes))[labels] - 1 / len(sizes)) * importance
        # The small diagonal keeps the system solvable where two reviews are almost the same.
        gram = _PENALTY * _kernel(landmarks, landmarks) + 1e-6 * np.eye(len(landmarks))
        moments = np.zeros((len(landmarks), len(sizes)))
        for start in range(0, len(points), _BLOCK):
            rows = slice(start, start + _BLOCK)
            features = _kernel(points[rows], landmarks) * importance[rows]
            gram += features.T @ features
            moments += features.T @ targets[rows]
        return cls(centres, landmarks, linalg.cho_solve(linalg.cho_factor(gram), moments))

    def score(self, whole: np.ndarray, focus: np.ndarray) -> np.ndarray:
        points = _points(whole, focus, self.centres)
        blocks = np.split(points, range(_BLOCK, len(points), _BLOCK))
        return np.concatenate([_kernel(block, self.landmarks) @ self.weights for block in blocks])


def classify_by_meaning(
    train: pl.DataFrame, test: pl.DataFrame, examples: pl.DataFrame
) -> np.ndarray:
    """A label for each test review, from its `words`, `whole` and `focus`."""
    examples = examples.join(
        train.select("activity", "label").unique(), on="activity", maintain_order="left"
    )
    ridge = VectorRidge.fit(train)
    whole, focus = test["whole"].to_numpy(), test["focus"].to_numpy()
    centred = (unit(whole - ridge.centres[0]) + unit(focus - ridge.centres[1])) / 2
    near = nearness(centred, examples["embedding"].to_numpy(), examples["label"].to_numpy())
    return np.argmax(
        ridge.score(whole, focus)
        + _EXAMPLE_WEIGHT * near
        + _BAYES_WEIGHT * _bayes(train, test, examples),
        axis=1,
    )


def nearness(centred: np.ndarray, examples: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each label, a soft maximum of the cosines to its examples."""
    cosines = _EXAMPLE_SHARPNESS * centred @ unit(examples - examples.mean(axis=0)).T
    by_label = [logsumexp(cosines[:, labels == label], axis=1) for label in np.unique(labels)]
    return np.stack(by_label, axis=1) / _EXAMPLE_SHARPNESS


def _bayes(train: pl.DataFrame, test: pl.DataFrame, examples: pl.DataFrame) -> np.ndarray:
    """The examples join the training reviews, for words that those lack."""
    tfidf = TfidfVectorizer(analyzer=_stems, sublinear_tf=True)
    bayes = ComplementNB(alpha=0.3).fit(
        tfidf.fit_transform([*train["words"].to_list(), *tokenize(examples["text"]).to_list()]),
        [*train["label"], *examples["label"]],
    )
    return bayes.predict_log_proba(tfidf.transform(test["words"].to_list()))


def _stems(words: list[str]) -> list[str]:
    bare = (word.partition("'")[0] for word in words)
    return [stem(word) for word in bare if len(word) > 1 and word not in ENGLISH_STOP_WORDS]


def _points(whole: np.ndarray, focus: np.ndarray, centres: tuple[np.ndarray, ...]) -> np.ndarray:
    joined = np.hstack([unit(whole - centres[0]), unit(focus - centres[1])])
    return joined.astype(np.float64) / np.sqrt(2)


def _kernel(points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    return np.exp(_KERNEL_SHARPNESS * (points @ landmarks.T - 1))
