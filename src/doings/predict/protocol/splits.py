"""Who is trained on and who is tested. Users are split, never posts."""

import hashlib

import numpy as np
import polars as pl

from doings.predict.schemas import SPLITS

# The paper's dev and test sets, which a corpus gets once it has the paper's training users.
_PAPER_TRAIN, _PAPER_DEV, _PAPER_TEST = 200_000, 4_708, 10_000
_TEST_SHARE = 0.2
_DEV_SHARE_OF_REST = 1 / 8


def given_split(users: pl.DataFrame) -> pl.DataFrame | None:
    """Each author's `split` by the users table, if that gives any. Null leaves a user out.

    Users without a value are for training, unless the table names its training users.
    """
    if "split" not in users.columns or users["split"].is_null().all():
        return None
    split = users["split"]
    if not (split == "train").any():
        split = split.fill_null("train")
    return users.select("user_id", split=split)


def split_users(
    participants: pl.Series, given: pl.DataFrame | None, *, folds: int, seed: int
) -> pl.DataFrame:
    """SPLITS: a given split, a cross-validation in which each is tested once, or a random split."""
    order = _shuffled(participants, seed)
    if given is None:
        parts = [_random_parts(len(order), fold, folds) for fold in range(folds)]
        splits = [order.with_columns(split=part) for part in parts]
    else:
        splits = [_with_dev(order.join(given, on="user_id", maintain_order="left").drop_nulls())]
    numbered = pl.concat(split.with_columns(fold=fold) for fold, split in enumerate(splits))
    return numbered.select(SPLITS.names()).cast(SPLITS).sort("fold", "user_id")


def held_out(users: pl.DataFrame, fold: pl.DataFrame) -> pl.DataFrame:
    """HELD_OUT for one fold's SPLITS. Users whom a given split leaves out count as test users."""
    closed = fold.select("user_id", "split")
    if (given := given_split(users)) is not None:
        closed = pl.concat([closed, given.join(fold, on="user_id", how="anti").fill_null("test")])
    return closed.filter(pl.col("split") != "train").sort("user_id")


def reserved_users(users: pl.DataFrame) -> pl.DataFrame:
    """HELD_OUT for the bundle. Nothing is tested on it, so only a given split keeps anyone back."""
    return held_out(users, SPLITS.to_frame()).filter(split="test")


def _shuffled(users: pl.Series, seed: int) -> pl.DataFrame:
    """An order that follows from the ids and the seed alone, on any machine."""
    keys = [hashlib.blake2b(f"{seed}:{user}".encode(), digest_size=8).digest() for user in users]
    return pl.DataFrame({"user_id": users}).sort(pl.Series(keys, dtype=pl.Binary), "user_id")


def _random_parts(count: int, fold: int, folds: int) -> pl.Series:
    large = count >= _PAPER_TRAIN
    start, stop = fold * count // folds, (fold + 1) * count // folds
    if folds == 1:
        stop = _PAPER_TEST if large else round(count * _TEST_SHARE)
    test = stop - start
    dev = _PAPER_DEV if large else _dev_size(count - test)
    parts = np.repeat(["test", "dev", "train"], [test, dev, count - test - dev])
    return pl.Series(np.roll(parts, start), dtype=pl.String)


def _with_dev(split: pl.DataFrame) -> pl.DataFrame:
    """Take dev users from the training users if there are none, since models stop early on them."""
    if (split["split"] == "dev").any():
        return split
    training = split["split"] == "train"
    chosen = training.arg_true().head(_dev_size(int(training.sum())))
    return split.with_columns(split["split"].scatter(chosen, "dev"))


def _dev_size(untested: int) -> int:
    return min(untested, max(1, round(untested * _DEV_SHARE_OF_REST)))
