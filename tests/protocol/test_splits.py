import polars as pl
import pytest

from doings.predict.protocol.splits import given_split, held_out, reserved_users, split_users


def ids(count):
    return pl.Series("user_id", [f"u{number}" for number in range(count)], dtype=pl.String)


def sizes(split):
    return [len(split.filter(split=part)) for part in ("train", "dev", "test")]


def marked(*splits):
    return pl.DataFrame({"user_id": ids(len(splits)), "split": splits})


@pytest.mark.parametrize(
    ("count", "expected"),
    [(0, [0, 0, 0]), (1000, [700, 100, 200]), (214_708, [200_000, 4_708, 10_000])],
)
def test_sizes(count, expected):
    assert sizes(split_users(ids(count), None, folds=1, seed=0)) == expected


def test_the_split_follows_the_seed_and_not_the_order():
    split = split_users(ids(100), None, folds=1, seed=0)
    assert split.equals(split_users(ids(100).reverse(), None, folds=1, seed=0))
    assert not split.equals(split_users(ids(100), None, folds=1, seed=1))


def test_cross_validation_tests_each_user_once():
    splits = split_users(ids(103), None, folds=5, seed=0)
    assert splits.filter(split="test")["user_id"].sort().equals(ids(103).sort())
    for fold in splits.partition_by("fold"):
        assert fold["user_id"].n_unique() == len(fold) == 103
        assert sizes(fold) in ([72, 10, 21], [73, 10, 20])
        assert len(held_out(ids(103).to_frame(), fold)) == 103 - sizes(fold)[0]


def test_a_given_split_is_honoured_also_for_users_too_thin_to_take_part():
    users = marked("train", "dev", "test", None, "train", "dev", "test", None)
    split = split_users(ids(4), given_split(users), folds=1, seed=0)
    assert split.drop("fold").rows() == [("u0", "train"), ("u1", "dev"), ("u2", "test")]
    assert held_out(users, split)["user_id"].to_list() == ["u1", "u2", "u3", "u5", "u6", "u7"]


def test_naming_only_the_test_users_leaves_the_rest_for_training_and_dev():
    users = marked(*["test"] * 10, *[None] * 80)
    split = split_users(ids(90), given_split(users), folds=1, seed=0)
    assert sizes(split) == [70, 10, 10]
    assert set(split.filter(split="test")["user_id"]) == set(ids(10))
    assert sizes(held_out(users, split)) == [0, 10, 10]


def test_an_empty_split_column_is_no_split():
    assert given_split(marked(None, None)) is None


def test_the_bundle_learns_from_all_but_those_whom_a_given_split_tests_or_leaves_out():
    assert reserved_users(marked("train", "dev", "test", None))["user_id"].to_list() == ["u2", "u3"]
    assert reserved_users(marked("test", None))["user_id"].to_list() == ["u0"]
    assert reserved_users(ids(3).to_frame()).is_empty()
