"""A trained model, and what it expects of people."""

from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from scipy.special import softmax

from doings.errors import InputError
from doings.predict.features import KNOWN
from doings.predict.semantic.geometry import Space
from doings.predict.semantic.topics import Topics
from doings.predict.semantic.vocabulary import Vocabulary

VERSION = 1
EVIDENCE = ("latest_topics", "topics", "words", "activities", "habits")

# Activities that a person must report for their own mean, or their own shares, to count half.
_HALF_TRUST_MEAN = 10
_HALF_TRUST_SHARES = 40
# A linear estimate of a share can be negative, but nobody's words rule a cluster out.
_LEAST_RATIO = 0.2
_ARRAYS = ("coefficients", "blend")


@dataclass(frozen=True)
class SemanticModel:
    vocabulary: Vocabulary
    space: Space
    topics: Topics
    coefficients: np.ndarray
    """From a person's words to their mean place in the space, then their excess of each cluster."""
    blend: np.ndarray
    """The weight of each kind of EVIDENCE."""

    def probabilities(self, people: pl.DataFrame) -> np.ndarray:
        """People by clusters: the chance that the next activity reported falls in each."""
        expected = self.vocabulary.features(people) @ self.coefficients
        topics = self.topics.evidence(self.vocabulary.shares(people), self._nearness)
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
        parts = asdict(self.vocabulary) | asdict(self.space) | asdict(self.topics)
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
            parts: list[Any] = [
                part(*(saved[field.name] for field in fields(part)))
                for part in (Vocabulary, Space, Topics)
            ]
            return cls(*parts, *(saved[name] for name in _ARRAYS))

    @cached_property
    def _nearness(self) -> np.ndarray:
        return self.topics.nearness(self.space)


def weigh_evidence(
    space: Space, topics: list[np.ndarray], expected: np.ndarray, people: pl.DataFrame
) -> np.ndarray:
    """EVIDENCE by people by clusters, given what the regression `expected` from their words."""
    place, excess = np.split(expected, [space.projection.shape[1]], axis=1)
    own = space.departure(people, KNOWN)
    places = [place, own.place / (own.amounts + _HALF_TRUST_MEAN)]
    guess = np.maximum(1 + excess @ space.spread, _LEAST_RATIO)
    ratio = own.amounts + own.excess @ space.spread + _HALF_TRUST_SHARES * guess
    ratio = np.maximum(ratio / (own.amounts + _HALF_TRUST_SHARES), _LEAST_RATIO / 2)
    return np.stack([*topics, *(each @ space.positions.T for each in places), np.log(ratio)])
