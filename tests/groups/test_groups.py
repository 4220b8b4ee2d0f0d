from functools import reduce

import numpy as np
import polars as pl
import pytest
from scipy.stats import hypergeom

from doings.errors import InputError
from doings.measure.groups.comparison import compare_groups
from doings.measure.groups.members import list_members
from doings.measure.groups.strata import odds_ratios, p_values

K = 40
NAMES = pl.DataFrame({"cluster": range(K)}, schema={"cluster": pl.Int32}).with_columns(
    name=pl.format("activity {}", "cluster")
)


def tables(*strata):
    return np.array(strata).T[..., None]


def simulate(volumes, seed=0):
    """Activities of users who all have the same tastes."""
    users = np.repeat(np.arange(len(volumes)), volumes)
    shares = 1 / np.arange(3, K + 3)
    clusters = np.random.default_rng(seed).choice(K, len(users), p=shares / shares.sum())
    return activities(users, clusters)


def activities(users, clusters):
    table = pl.DataFrame({"user_id": users}).with_columns(cluster=clusters)
    return table.cast({"user_id": pl.String, "cluster": pl.Int32})


def compare(reported, **variables):
    users = pl.DataFrame(variables).with_row_index("user_id").cast(pl.String)
    return compare_groups(reported.lazy(), list_members(users, list(variables)), NAMES)


def found(groups):
    return groups.filter(pl.col("q_value") < 0.05)


def test_one_stratum_gives_the_textbook_odds_ratio_and_woolfs_interval():
    spread = np.exp(1.959964 * np.sqrt(1 / 20 + 1 / 10 + 1 / 15 + 1 / 45))
    assert np.ravel(odds_ratios(tables((20, 10, 15, 45)))) == pytest.approx(
        [6, 6 / spread, 6 * spread]
    )


def test_several_strata_follow_the_published_formulas():
    a, b, c, d = cells = np.array([(8, 2, 30, 20), (3, 17, 4, 46), (0, 1, 0, 0)]).T
    n = cells.sum(axis=0)
    p, q, r, s = (a + d) / n, (b + c) / n, a * d / n, b * c / n
    variance = (
        p @ r / (2 * r.sum() ** 2)
        + (p @ s + q @ r) / (2 * r.sum() * s.sum())
        + q @ s / (2 * s.sum() ** 2)
    )
    expected = r.sum() / s.sum() * np.exp(np.array([0, -1, 1]) * 1.959964 * np.sqrt(variance))
    assert np.ravel(odds_ratios(tables(*cells.T))) == pytest.approx(expected)


@pytest.mark.parametrize(
    "strata",
    [
        [(6, 6, 20, 900), (4, 8, 40, 700)],
        [(7, 30, 60, 900), (3, 8, 40, 700)],
        [(30, 20, 20, 30), (25, 5, 18, 12)],
        [(5, 45, 200, 750), (6, 24, 150, 300)],
    ],
)
def test_p_values_are_close_to_exact_ones_and_do_not_flatter(strata):
    counts = [hypergeom.pmf(range(a + b + 1), a + b + c + d, a + c, a + b) for a, b, c, d in strata]
    chances, seen = reduce(np.convolve, counts), sum(each[0] for each in strata)
    exact = 2 * min(chances[seen:].sum(), chances[: seen + 1].sum())
    (ours,) = p_values(tables(*strata))
    assert 0.95 * exact <= ours <= exact**0.6


def test_a_planted_habit_is_found_with_a_finite_effect_even_if_nobody_else_has_it():
    reported = simulate(np.random.default_rng(0).integers(5, 40, 400)).filter(
        pl.col("cluster") != 7
    )
    planted = pl.concat([reported, activities(np.arange(60), 7)])
    groups = found(compare(planted, job=["baker"] * 100 + ["clerk", "nurse"] * 150))
    ((group, name, users, size, low, ratio, high),) = groups.select(
        "group", "name", "users", "group_users", "ci_low", "odds_ratio", "ci_high"
    ).rows()
    assert (group, name, users, size) == ("baker", "activity 7", 60, 100)
    assert 1 < low < ratio < high < np.inf


def test_a_group_that_only_writes_more_shows_nothing():
    means = np.repeat([2.0, 3.5], 2000)
    volumes = np.random.default_rng(0).lognormal(means, 0.8).astype(int) + 1
    groups = compare(simulate(volumes), kind=np.repeat(["terse", "chatty"], 2000))
    assert len(groups) == 2 * K
    assert found(groups).is_empty()
    assert groups["odds_ratio"].median() == pytest.approx(1, abs=0.02)


def test_one_users_many_posts_count_once():
    reported = pl.concat([simulate(np.full(200, 20)), activities(np.zeros(5000, int), 0)])
    assert found(compare(reported, side=["left", "right"] * 100)).is_empty()


def test_random_groups_seldom_show_anything_and_their_intervals_cover():
    random = np.random.default_rng(1)
    variables = {f"lot{n}": random.choice(list("abc"), 500, p=[0.1, 0.3, 0.6]) for n in range(100)}
    groups = compare(simulate(random.integers(1, 60, 500)), **variables)
    assert found(groups)["variable"].n_unique() <= 5
    assert 0.93 < ((groups["ci_low"] < 1) & (groups["ci_high"] > 1)).mean() < 0.97


def test_small_groups_and_rows_about_few_people_are_left_out():
    reported = simulate(np.full(100, 30))
    groups = compare(
        reported,
        job=["spy"] * 9 + ["clerk"] * 45 + ["nurse"] * 46,
        lopsided=["few"] * 9 + ["most"] * 91,
    )
    assert set(groups["group"]) == {"clerk", "nurse"}
    assert groups["users"].min() == 10


def test_groups_that_cannot_be_matched_in_volume_are_not_compared(caplog):
    groups = compare(simulate(np.repeat([10, 100], 50)), kind=np.repeat(["terse", "chatty"], 50))
    assert groups.is_empty()
    assert "`kind` has no group to compare" in caplog.text


def test_spellings_of_a_group_are_merged_and_blanks_are_in_none():
    typed = ["Law", "law ", "Law", " ", None, "Real  estate"]
    users = pl.DataFrame({"user_id": list("abcdef"), "Industry": typed})
    assert list_members(users, ["industry"])["group"].to_list() == ["Law"] * 3 + ["Real estate"]


@pytest.mark.parametrize(
    ("variables", "message"),
    [([], "Set `group_by`"), (["age"], "`age`"), (["job"], "no author has a value")],
)
def test_unusable_columns_are_explained(variables, message):
    with pytest.raises(InputError, match=message):
        list_members(pl.DataFrame({"user_id": ["a"], "job": [""]}), variables)
