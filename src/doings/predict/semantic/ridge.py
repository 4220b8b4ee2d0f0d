"""Ridge regression in one pass, whose memory does not depend on the number of rows."""

from functools import cached_property

import numpy as np
from scipy.linalg import blas, cho_solve, cholesky, solve_triangular


class Ridge:
    """Solves (XᵀWX + λI) B = XᵀWY. The last feature is the intercept, which is hardly penalised.

    Sums are in double precision, so that the order of the rows leaves no trace in a result.
    """

    def __init__(self, features: int, outputs: int, *, penalty: float) -> None:
        self._gram = np.zeros((features, features), order="F")
        np.fill_diagonal(self._gram, penalty)
        self._gram[-1, -1] = penalty / 100
        self._moments = np.zeros((features, outputs))

    def add(self, features: np.ndarray, outputs: np.ndarray, weights: np.ndarray) -> None:
        """Shapes (n, n_features), (n, n_outputs) and (n, 1)."""
        scaled = features * np.sqrt(weights)
        self._gram = blas.dsyrk(1, scaled.T, beta=1, c=self._gram, overwrite_c=True)
        self._moments += features.T @ (weights * outputs)

    @cached_property
    def coefficients(self) -> np.ndarray:
        return cho_solve((self._factor, False), self._moments, check_finite=False)

    def leave_one_out(
        self, features: np.ndarray, outputs: np.ndarray, weights: np.ndarray
    ) -> np.ndarray:
        """(ŷ − h y) / (1 − h), with leverage h. A row that was not added has weight zero."""
        whitened = solve_triangular(self._factor, features.T, trans="T", check_finite=False)
        leverage = weights * np.einsum("ij,ij->j", whitened, whitened)[:, None]
        return (features @ self.coefficients - leverage * outputs) / (1 - leverage)

    @cached_property
    def _factor(self) -> np.ndarray:
        return cholesky(self._gram, overwrite_a=True, check_finite=False)
