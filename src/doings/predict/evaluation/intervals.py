"""Intervals from the jackknife over users: the score again, without each user in turn.

Leaving a user out removes all their targets, which depend on each other, and also removes them
from everyone else's comparisons.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

_CONFIDENCE = 0.95

# In cross-validation two alike users each help to predict the other, so their luck counts twice.
# That at most doubles the variance which resampling the test users shows.
_CROSS_VALIDATED_VARIANCE = 2


@dataclass(frozen=True)
class Estimate:
    value: float
    without_user: np.ndarray
    users: int
    """How many users have a target in it."""
    targets: int
    cross_trained: bool
    """Whether each test user's model learned from other test users."""

    def __sub__(self, other: Self) -> "Estimate":
        """The paired difference of two models on the same targets."""
        return Estimate(
            self.value - other.value,
            self.without_user - other.without_user,
            self.users,
            self.targets,
            self.cross_trained or other.cross_trained,
        )

    @property
    def margin(self) -> float:
        variance = (len(self.without_user) - 1) * self.without_user.var()
        if self.cross_trained:
            variance *= _CROSS_VALIDATED_VARIANCE
        return float(stdtrit(self.users - 1, (1 + _CONFIDENCE) / 2) * np.sqrt(variance))


def mean_rank(
    ranks: np.ndarray, users: np.ndarray, as_other: np.ndarray, *, cross_trained: bool
) -> Estimate:
    """The mean of the `ranks` of two or more users. `as_other` has an entry for every test user."""
    count = np.bincount(users, minlength=len(as_other))
    own = np.bincount(users, ranks, minlength=len(as_other))
    without_user = (ranks.sum() - own - as_other) / (len(ranks) - count)
    return Estimate(
        float(ranks.mean()), without_user, int(np.count_nonzero(count)), len(ranks), cross_trained
    )
