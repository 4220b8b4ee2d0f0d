"""Which clusters each group of users reports more than the rest."""

import logging
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control

from doings.measure.groups.strata import odds_ratios, p_values
from doings.privacy import MIN_GROUP_USERS

log = logging.getLogger(__name__)

_EFFECT = ("odds_ratio", "ci_low", "ci_high")
GROUPS = pl.Schema(
    {
        "variable": pl.String,
        "group": pl.String,
        "cluster": pl.Int32,
        "name": pl.String,
        "users": pl.Int64,
        **dict.fromkeys([*_EFFECT, "q_value"], pl.Float64),
        "group_users": pl.Int64,
    }
)

# Users are compared with others whose number of activities is within this factor of their own.
_STRATUM_WIDTH = 1.1


def compare_groups(
    activities: pl.LazyFrame, members: pl.DataFrame, names: pl.DataFrame
) -> pl.DataFrame:
    """GROUPS, from activities with a `cluster` and the `name` of each, best supported first.

    `users` counts the group's users who report the cluster. A row needs ten of them.
    """
    volumes = activities.group_by("user_id").len("activities").collect().with_row_index("user")
    user_clusters = (
        activities.join(volumes.lazy(), on="user_id").select("user", "cluster").unique().collect()
    )
    stratum = pl.col("activities").log(_STRATUM_WIDTH).floor().rank("dense").cast(pl.Int32) - 1
    people = members.join(
        volumes.with_columns(stratum=stratum), on="user_id", maintain_order="left"
    )

    compared = [pl.DataFrame(schema=GROUPS)]
    for variable in members["variable"].unique(maintain_order=True):
        parts = list(_compare(people.filter(variable=variable), user_clusters, k=len(names)))
        shown = _with_q_values(pl.concat(parts)) if parts else pl.DataFrame()
        if shown.is_empty():
            log.warning(
                "`%s` has no group to compare: that takes %d users who report one cluster, and "
                "as many outside the group who report about as many activities.",
                variable,
                MIN_GROUP_USERS,
            )
            continue
        named = shown.join(names, on="cluster").with_columns(variable=pl.lit(variable))
        order = "group", "q_value", -pl.col("odds_ratio"), "cluster"
        compared.append(named.select(GROUPS.names()).cast(GROUPS).sort(order))
    return pl.concat(compared)


def _compare(
    people: pl.DataFrame, user_clusters: pl.DataFrame, *, k: int
) -> Iterator[pl.DataFrame]:
    """One row a cluster for each group that is large enough, and leaves a large enough rest."""
    strata = int(people["stratum"].to_numpy().max(initial=0)) + 1
    people = people.with_columns(number=pl.col("group").rank("dense"))
    cells = user_clusters.join(people.select("user", "stratum", "number"), on="user").select(
        "number", cell=pl.col("stratum") * k + pl.col("cluster")
    )

    def count(users: pl.DataFrame, their_cells: pl.DataFrame) -> np.ndarray:
        """(2, n_strata, k): the users with an activity in a cluster, and those without."""
        yes = np.bincount(their_cells["cell"].to_numpy(), minlength=strata * k).reshape(strata, k)
        return np.stack([yes, np.bincount(users["stratum"], minlength=strata)[:, None] - yes])

    everyone = count(people, cells)
    # Whether a cluster is tested must not depend on who reports it.
    tested = np.flatnonzero(everyone[0].sum(axis=0) >= MIN_GROUP_USERS)
    size = pl.len().over("number")
    large = people.filter(size.is_between(MIN_GROUP_USERS, pl.len() - MIN_GROUP_USERS))
    cells_of = cells.partition_by("number", as_dict=True)
    for number, users in large.partition_by("number", as_dict=True).items():
        inside = count(users, cells_of[number])
        counts = np.concatenate([inside, everyone - inside])[..., tested]
        tests = {"cluster": tested, "users": counts[0].sum(axis=0), "p": p_values(counts)}
        effects = dict(zip(_EFFECT, odds_ratios(counts), strict=True))
        group = pl.lit(users["group"][0])
        yield pl.DataFrame(tests | effects).with_columns(group=group, group_users=len(users))


def _with_q_values(tests: pl.DataFrame) -> pl.DataFrame:
    """The rows that can be shared. The others count as tests that found nothing."""
    tests = tests.filter(pl.col("p").is_not_nan())
    shared = tests["users"] >= MIN_GROUP_USERS
    q_values = false_discovery_control(np.where(shared, tests["p"], 1.0))
    return tests.with_columns(q_value=q_values).filter(shared)
