"""Splitting the drawn reviews at random, as the paper does, and by business."""

import logging
from collections.abc import Sequence

import numpy as np
import polars as pl

from doings.errors import InputError
from doings.io.dates import DateOrder
from doings.yelp.schemas import PART, REVIEWS

log = logging.getLogger(__name__)

TEST_SHARE = 0.3
DEV_SHARE = 0.1


def prepare_reviews(
    drawn: pl.DataFrame, *, date_order: str | None, source: object, seed: int
) -> pl.DataFrame:
    """A sample as `REVIEWS`: numbered, with weekdays and each review's part of both splits."""
    times = DateOrder(source, date_order).parse(drawn["date"], local=True, strict=False)
    if times.null_count() == len(times):
        raise InputError(f"No `date` in {source} can be read. Write dates like 2018-07-31.")
    if times.null_count():
        log.warning("%d drawn reviews have no readable date, so no weekday.", times.null_count())
    reviews = drawn.with_row_index("review")
    return reviews.with_columns(
        weekday=times.dt.weekday() - 1,
        random=split(reviews["activity"], reviews["review"], seed=seed),
        business=split(reviews["activity"], reviews["business_id"], seed=seed),
    )[REVIEWS.names()].cast(REVIEWS)


def split(activities: pl.Series, groups: pl.Series, *, seed: int) -> pl.Series:
    """Each row's part. A group stays whole, and each class, given three groups, is in each part."""
    random = np.random.default_rng(seed)
    parts = np.full(len(groups), "train")
    for activity in activities.unique().sort():
        rows = (activities == activity).to_numpy()
        _, group, sizes = np.unique(
            groups.to_numpy()[rows], return_inverse=True, return_counts=True
        )
        order = list(random.permutation(len(sizes)))
        test = _hold_out(order, sizes, TEST_SHARE, leave=2)
        dev = _hold_out([each for each in order if each not in test], sizes, DEV_SHARE, leave=1)
        held = [np.isin(group, list(test)), np.isin(group, list(dev))]
        parts[rows] = np.select(held, ["test", "dev"], "train")
    return pl.Series(parts, dtype=PART)


def _hold_out(order: Sequence[int], sizes: np.ndarray, share: float, *, leave: int) -> set[int]:
    """Groups, in order, that bring the count nearer to `share` of all; else the smallest."""
    missing, taken = share * sizes[order].sum(), set[int]()
    for group in order:
        if sizes[group] < 2 * missing and len(taken) < len(order) - leave:
            taken.add(group)
            missing -= sizes[group]
    return taken or {min(order, key=lambda group: sizes[group])}
