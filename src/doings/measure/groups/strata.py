"""Mantel and Haenszel's comparison of a group with the rest, within strata of alike users."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincc, ndtr, ndtri

_Z = ndtri(0.975)
_LEAST_SKEW = 1e-3


@dataclass(frozen=True)
class Tables:
    """Two-by-two tables of users. Each array is strata by clusters."""

    group_yes: np.ndarray
    group_no: np.ndarray
    rest_yes: np.ndarray
    rest_no: np.ndarray

    @property
    def cells(self) -> np.ndarray:
        return np.stack([self.group_yes, self.group_no, self.rest_yes, self.rest_no]).astype(float)


def odds_ratios(tables: Tables) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each cluster's common odds ratio, and Robins, Breslow and Greenland's 95% interval.

    Where the ratio would be zero or infinite, a stratum with one user in each cell is added.
    """
    a, b, c, d = cells = tables.cells
    unbounded = ((a * d).sum(axis=0) == 0) | ((b * c).sum(axis=0) == 0)
    a, b, c, d = np.concatenate([cells, np.tile(unbounded, (4, 1, 1))], axis=1)
    total = np.maximum(a + b + c + d, 1)
    pro, con = a * d / total, b * c / total
    pro_share, con_share = pro / pro.sum(axis=0), con / con.sum(axis=0)
    weights = (a + d) / total / pro.sum(axis=0) + (b + c) / total / con.sum(axis=0)
    spread = np.exp(_Z * np.sqrt((weights * (pro_share + con_share)).sum(axis=0) / 2))
    ratio = pro.sum(axis=0) / con.sum(axis=0)
    return ratio, ratio / spread, ratio * spread


def p_values(tables: Tables) -> np.ndarray:
    """Each cluster's two-sided p, or NaN if no stratum can tell the group from the rest.

    The usual normal tail is far too thin for a small group and a rare activity. So where the
    count's distribution has its long tail, a gamma with the same three moments stands in.
    """
    a, b, c, d = tables.cells
    total, group, yes = np.maximum(a + b + c + d, 1), a + b, a + c
    variance = group * (c + d) * yes * (b + d) / (total**2 * np.maximum(total - 1, 1))
    lean = (total - 2 * group) * (total - 2 * yes) / (total * np.maximum(total - 2, 1))
    excess = (a - group * yes / total).sum(axis=0)
    spread = np.sqrt(np.where(variance.any(axis=0), variance.sum(axis=0), np.nan))

    z = np.maximum(np.abs(excess) - 0.5, 0) / spread
    skew = np.sign(excess) * (variance * lean).sum(axis=0) / spread**3
    shape = 4 / np.maximum(skew, _LEAST_SKEW) ** 2
    return np.minimum(2 * np.maximum(ndtr(-z), gammaincc(shape, shape + z * np.sqrt(shape))), 1)
