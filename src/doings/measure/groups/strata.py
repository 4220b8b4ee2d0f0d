"""Mantel and Haenszel's comparison of a group with the rest, within strata of alike users.

`cells` counts users, (4, n_strata, n_clusters): `a` and `b` are those of the group with and without
an activity in a cluster, and `c` and `d` those of the rest.
"""

import numpy as np
from scipy.special import gammaincc, ndtr, ndtri

_Z = ndtri(0.975)
_LEAST_SKEW = 1e-3


def odds_ratios(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each cluster's sum(ad / n) / sum(bc / n), and Robins, Breslow and Greenland's 95% interval.

    Where the ratio would be zero or infinite, a stratum with one user in each cell is added.
    """
    a, b, c, d = cells = cells.astype(float)
    unbounded = ((a * d).sum(axis=0) == 0) | ((b * c).sum(axis=0) == 0)
    a, b, c, d = np.concatenate([cells, np.tile(unbounded, (4, 1, 1))], axis=1)
    total = np.maximum(a + b + c + d, 1)
    r, s = a * d / total, b * c / total
    r_share, s_share = r / r.sum(axis=0), s / s.sum(axis=0)
    weights = (a + d) / total / r.sum(axis=0) + (b + c) / total / s.sum(axis=0)
    spread = np.exp(_Z * np.sqrt((weights * (r_share + s_share)).sum(axis=0) / 2))
    ratio = r.sum(axis=0) / s.sum(axis=0)
    return ratio, ratio / spread, ratio * spread


def p_values(cells: np.ndarray) -> np.ndarray:
    """Each cluster's two-sided p, or NaN if no stratum can tell the group from the rest.

    The usual normal tail is far too thin for a small group and a rare activity. So where the
    count's distribution has its long tail, a gamma with the same three moments stands in.
    """
    a, b, c, d = cells.astype(float)
    total, group, yes = np.maximum(a + b + c + d, 1), a + b, a + c
    variance = group * (c + d) * yes * (b + d) / (total**2 * np.maximum(total - 1, 1))
    skew_factor = (total - 2 * group) * (total - 2 * yes) / (total * np.maximum(total - 2, 1))
    excess = (a - group * yes / total).sum(axis=0)
    spread = np.sqrt(np.where(variance.any(axis=0), variance.sum(axis=0), np.nan))

    z = np.maximum(np.abs(excess) - 0.5, 0) / spread
    skew = np.sign(excess) * (variance * skew_factor).sum(axis=0) / spread**3
    shape = 4 / np.maximum(skew, _LEAST_SKEW) ** 2
    return np.minimum(2 * np.maximum(ndtr(-z), gammaincc(shape, shape + z * np.sqrt(shape))), 1)
