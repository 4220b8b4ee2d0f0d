"""The clusters as the model sees them: their places, their sizes and their neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from doings.predict.features import ADDITIONAL, Reports

RANK = 192

# 0 keeps the encoder's geometry, and 0.5 would give every direction the same variance.
_WHITENING = 0.2
# A neighbour at the mean distance between clusters gets exp(-this) of a cluster's own weight.
_SHARPNESS = 8.5
_NEGLIGIBLE = 1e-9
# What a matched activity counts, and what an additional one does.
_WORTH = (1, 0.7)


@dataclass(frozen=True)
class Departure:
    """How some people's activities, added up, differ from as many of the training users'."""

    place: np.ndarray
    excess: np.ndarray
    """People by clusters."""
    amounts: np.ndarray
    """A column of each person's total weight."""


@dataclass(frozen=True)
class Space:
    centroids: np.ndarray
    projection: np.ndarray
    """From the encoder's dimensions to the few in which the clusters differ."""
    centres: np.ndarray
    """The mean vector of the training users' matched activities, and of their additional ones."""
    shares: np.ndarray
    """Each cluster's share of those two kinds."""

    @property
    def prior(self) -> np.ndarray:
        return self.shares[0]

    def departure(self, people: pl.DataFrame, matched: str) -> Departure:
        """From the column of reports `matched`, together with the additional activities."""
        kinds = [Reports.of(people[name], len(self.centroids)) for name in (matched, ADDITIONAL)]
        amounts = np.hstack([kind.amounts for kind in kinds]) * _WORTH
        vectors = np.tensordot(_WORTH, [kind.vectors for kind in kinds], 1)
        counts = np.tensordot(_WORTH, [kind.clusters.toarray() for kind in kinds], 1)
        return Departure(
            (vectors - amounts @ self.centres) @ self.projection,
            counts - amounts @ self.shares,
            amounts.sum(axis=1, keepdims=True),
        )

    @cached_property
    def positions(self) -> np.ndarray:
        return (self.centroids - self.prior @ self.centroids) @ self.projection

    @cached_property
    def spread(self) -> np.ndarray:
        """Takes a person's shares of the clusters to smoothed ratios to everyone's shares."""
        kernel = self.centroids @ self.centroids.T
        kernel -= 1
        kernel *= _SHARPNESS / max(-kernel.mean(), _NEGLIGIBLE)
        np.exp(kernel, out=kernel)
        kernel /= (kernel @ self.prior)[:, None]
        kernel /= self.prior @ kernel
        return kernel


def main_directions(centroids: np.ndarray) -> np.ndarray:
    """A projection, scaled so that a typical direction has variance one whatever the encoder."""
    variances, directions = np.linalg.eigh(np.cov(centroids, rowvar=False))
    kept = np.flatnonzero(variances > _NEGLIGIBLE)[-RANK:]
    stretch = variances[kept] ** -_WHITENING
    stretched = variances[kept] * stretch**2
    return directions[:, kept] * stretch * np.sqrt(stretched.sum() / (stretched @ stretched))
