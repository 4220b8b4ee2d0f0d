"""A trained model, and what it expects of people."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from scipy.special import softmax

from doings.clusters.sums import unit_rows
from doings.errors import InputError
from doings.semantic.people import KNOWN
from doings.semantic.space import Space
from doings.semantic.words import Vocabulary

VERSION = 1
EVIDENCE = ("topics", "words", "activities", "habits")

# Activities that a person must report for their own mean, or their own shares, to count half.
_HALF_TRUST_MEAN = 10
_HALF_TRUST_SHARES = 40
# A linear estimate of a share can be negative, but nobody's words rule a cluster out.
_LEAST_RATIO = 0.2
_ARRAYS = ("coefficients", "meanings", "blend")


@dataclass(frozen=True)
class SemanticModel:
    vocabulary: Vocabulary
    space: Space
    coefficients: np.ndarray
    """From a person's words to their mean place in the space, then their excess of each cluster."""
    meanings: np.ndarray
    """The place of each word by the encoder, and last that of the training users' latest posts."""
    blend: np.ndarray
    """The weight of each kind of EVIDENCE."""

    def probabilities(self, people: pl.DataFrame) -> np.ndarray:
        """People by clusters: the chance that the next activity reported falls in each."""
        expected = self.vocabulary.features(people) @ self.coefficients
        topics = find_topics(self.vocabulary, self.meanings, people)
        evidence = weigh_evidence(self.space, topics, expected, people)
        return softmax(np.log(self.space.prior) + np.tensordot(self.blend, evidence, 1), axis=1)

    def balanced_probabilities(self, people: pl.DataFrame, classes: pl.DataFrame) -> np.ndarray:
        """People by a task's labels, as if all labels were equally common.

        That is what per-class accuracy asks for, and what the paper's class weights give.
        """
        by_label = classes.sort("label")
        clusters = by_label["cluster"].to_numpy()
        starts = by_label["label"].arg_unique().to_numpy()
        lift = np.add.reduceat(self.probabilities(people)[:, clusters], starts, axis=1)
        lift /= np.add.reduceat(self.space.prior[clusters], starts)
        return lift / lift.sum(axis=1, keepdims=True)

    def save(self, path: str | Path) -> None:
        parts = asdict(self.vocabulary) | asdict(self.space)
        parts |= {name: getattr(self, name) for name in _ARRAYS}
        np.savez(path, version=VERSION, **parts)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with np.load(path, allow_pickle=False) as saved:
            if saved.get("version") != VERSION:
                raise InputError(
                    f"{path} is not a model that this version of doings trained. "
                    "Use the version that made it, or run the study again."
                )
            vocabulary = Vocabulary(*(saved[field.name] for field in fields(Vocabulary)))
            space = Space(*(saved[field.name] for field in fields(Space)))
            return cls(vocabulary, space, *(saved[name] for name in _ARRAYS))


def find_topics(vocabulary: Vocabulary, meanings: np.ndarray, people: pl.DataFrame) -> np.ndarray:
    """The direction in which each person's latest words differ from the usual ones."""
    return unit_rows(vocabulary.latest(people) @ meanings[:-1] - meanings[-1])


def weigh_evidence(
    space: Space, topics: np.ndarray, expected: np.ndarray, people: pl.DataFrame
) -> np.ndarray:
    """EVIDENCE by people by clusters, given what the regression `expected` from their words."""
    place, excess = np.split(expected, [space.projection.shape[1]], axis=1)
    own = space.departure(people, KNOWN)
    places = [topics, place, own.place / (own.amounts + _HALF_TRUST_MEAN)]
    guess = np.maximum(1 + excess @ space.spread, _LEAST_RATIO)
    ratio = own.amounts + own.excess @ space.spread + _HALF_TRUST_SHARES * guess
    ratio = np.maximum(ratio / (own.amounts + _HALF_TRUST_SHARES), _LEAST_RATIO / 2)
    return np.stack([*(each @ space.positions.T for each in places), np.log(ratio)])
