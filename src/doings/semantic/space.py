"""The clusters as the model sees them: their places, their sizes and their neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

RANK = 192

# 0 keeps the encoder's geometry, and 0.5 would give every direction the same variance.
_WHITENING = 0.15
# A neighbour at the mean distance between clusters gets exp(-this) of a cluster's own weight.
_SHARPNESS = 8.5
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Space:
    centroids: np.ndarray
    projection: np.ndarray
    """From the encoder's dimensions to the few in which the clusters differ."""
    centre: np.ndarray
    """The mean vector of the training users' activities."""
    prior: np.ndarray
    """Each cluster's share of those activities."""

    def place(self, sums: np.ndarray, amounts: np.ndarray) -> np.ndarray:
        """Sums of `amounts` vectors, measured from the centre and projected."""
        return (sums - amounts * self.centre) @ self.projection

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
