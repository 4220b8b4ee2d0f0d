"""The demo's Yelp dump, in the layout of 2022. Reviews mention things typical of their business."""

from datetime import datetime
from pathlib import Path

import numpy as np
import polars as pl
import yaml

_PARTS = yaml.safe_load((Path(__file__).parent / "data" / "reviews.yaml").read_text("utf-8"))
_KINDS = _PARTS["kinds"]
_FIRST_MONDAY = datetime(2021, 1, 4)


def generate_businesses(count: int = 340) -> pl.DataFrame:
    """Businesses of each kind in turn, among them bars that serve food."""
    return pl.DataFrame(
        {
            "business_id": [f"business{number:014d}" for number in range(count)],
            "name": [f"Demo business {number}" for number in range(count)],
            "categories": [_KINDS[number % len(_KINDS)]["categories"] for number in range(count)],
        }
    )


def generate_reviews(
    count: int = 1200, *, businesses: int = 340, sentences: int = 5, seed: int, first: int = 0
) -> pl.DataFrame:
    """Reviews numbered from `first`. One in a hundred names a business that does not exist."""
    random = np.random.default_rng([seed, first])
    business = random.integers(int(businesses * 1.01), size=count)
    kind = business % len(_KINDS)
    busiest = np.array([each["busiest"] for each in _KINDS])[kind]
    weekday = np.where(random.random(count) < 0.3, busiest, random.integers(7, size=count))
    hours = 24 * (7 * random.integers(52, size=count) + weekday) + random.integers(24, size=count)
    return pl.select(
        review_id=_ids("review", first + np.arange(count)),
        user_id=_ids("user", random.integers(count // 3 + 1, size=count)),
        business_id=_ids("business", business),
        stars=random.integers(1, 6, size=count).astype(float),
        useful=0,
        funny=0,
        cool=0,
        text=pl.concat_str([_sentences(kind, random) for _ in range(sentences)], separator=" "),
        date=(_FIRST_MONDAY + pl.duration(hours=pl.lit(hours))).dt.strftime("%F %T"),
    )


def _ids(prefix: str, numbers: np.ndarray) -> pl.Series:
    return prefix + pl.Series(numbers).cast(pl.String).str.zfill(22 - len(prefix))


def _sentences(kinds: np.ndarray, random: np.random.Generator) -> pl.Series:
    """A sentence for each review: mostly on its own kind, else small talk or on another kind."""
    lists = [
        [frame.format(thing) for frame in _PARTS["frames"] for thing in kind["things"]]
        for kind in _KINDS
    ] + [_PARTS["small_talk"]]
    chance, other = random.random(len(kinds)), random.integers(len(_KINDS), size=len(kinds))
    chosen = np.select([chance < 0.6, chance < 0.7], [kinds, other], len(_KINDS))
    sizes = np.array([len(each) for each in lists])
    places = (np.cumsum(sizes) - sizes)[chosen] + random.integers(sizes[chosen])
    return pl.Series([sentence for each in lists for sentence in each]).gather(places)
