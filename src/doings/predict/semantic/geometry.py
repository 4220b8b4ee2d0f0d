"""The clusters as the model sees them: their places, their sizes and their neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from doings.predict.features import ActivitySums
from doings.predict.protocol.visibility import ADDITIONAL

RANK = 192

# 0 keeps the encoder's geometry, and 0.5 would give every direction the same variance.
_WHITENING = 0.2
# A neighbour at the mean distance between clusters gets exp(-this) of a cluster's own weight.
_SHARPNESS = 8.5
_NEGLIGIBLE = 1e-9
# Of a matched activity, and of an additional one.
_KIND_WEIGHTS = (1, 0.7)


@dataclass(frozen=True)
class Residuals:
    """Users' weighted sums over their activities, less as many of the training users' mean."""

    vectors: np.ndarray
    """Projected: (n_users, rank)."""
    counts: np.ndarray
    """(n_users, k)"""
    totals: np.ndarray
    """The sums of the weights: (n_users, 1)."""


@dataclass(frozen=True)
class ClusterGeometry:
    centroids: np.ndarray
    """(k, n_dimensions)"""
    projection: np.ndarray
    """On the directions in which the clusters differ: (n_dimensions, rank)."""
    centres: np.ndarray
    """The training users' mean matched activity, and additional one: (2, n_dimensions)."""
    shares: np.ndarray
    """Each cluster's share of those two kinds: (2, k)."""

    @property
    def prior(self) -> np.ndarray:
        return self.shares[0]

    def residuals(self, features: pl.DataFrame, matched: str) -> Residuals:
        """Of the kind of activities `matched`, together with the additional ones."""
        k = len(self.centroids)
        kinds = [ActivitySums.of(features[name], k) for name in (matched, ADDITIONAL)]
        totals = np.column_stack([kind.counts.sum(axis=1) for kind in kinds]) * _KIND_WEIGHTS
        vectors = np.tensordot(_KIND_WEIGHTS, [kind.vectors for kind in kinds], 1)
        counts = np.tensordot(_KIND_WEIGHTS, [kind.counts.toarray() for kind in kinds], 1)
        return Residuals(
            (vectors - totals @ self.centres) @ self.projection,
            counts - totals @ self.shares,
            totals.sum(axis=1, keepdims=True),
        )

    @cached_property
    def positions(self) -> np.ndarray:
        """The centred and projected centroids: (k, rank)."""
        return (self.centroids - self.prior @ self.centroids) @ self.projection

    @cached_property
    def kernel(self) -> np.ndarray:
        """(k, k): takes a user's shares of the clusters to smoothed ratios to the prior."""
        kernel = self.centroids @ self.centroids.T
        kernel -= 1
        kernel *= _SHARPNESS / max(-kernel.mean(), _NEGLIGIBLE)
        np.exp(kernel, out=kernel)
        kernel /= (kernel @ self.prior)[:, None]
        kernel /= self.prior @ kernel
        return kernel


def principal_axes(centroids: np.ndarray) -> np.ndarray:
    """Partly whitened, and scaled so that a typical one has variance 1 whatever the encoder."""
    variances, directions = np.linalg.eigh(np.cov(centroids, rowvar=False))
    kept = np.flatnonzero(variances > _NEGLIGIBLE)[-RANK:]
    stretch = variances[kept] ** -_WHITENING
    stretched = variances[kept] * stretch**2
    return directions[:, kept] * stretch * np.sqrt(stretched.sum() / (stretched @ stretched))
