"""Our model: an ensemble on sliding windows, which needs no episode boundaries.

Extra trees and two logistic regressions judge the air, and the clock weighs their mean. The two
are learnt apart, since trees that see both learn the timetables of a few training participants.
"""

from functools import partial

import numpy as np
import polars as pl
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from doings.micropem.recognition.baselines import time_of_day_density
from doings.micropem.recognition.minutes import Minutes

_BANDWIDTH_MINUTES = 25
_MAX_MINUTES_A_CLASS = 20_000
_BATCH_SIZE = 100_000


def classify_by_windows(
    train: pl.DataFrame, test: pl.DataFrame, *, minutes: Minutes, seed: int
) -> np.ndarray:
    rows, of_test = np.unique(test["minute"], return_inverse=True)
    return probabilities(train, rows, minutes, seed=seed).argmax(axis=1)[of_test]


def probabilities(
    train: pl.DataFrame, rows: np.ndarray, minutes: Minutes, *, seed: int
) -> np.ndarray:
    """P(label | air) P(time of day | label), normalised, for `rows` of `minutes`: (n, n_classes).

    All classes are weighted alike, as balanced accuracy weighs them.
    """
    scores = time_of_day_density(train, bandwidth=_BANDWIDTH_MINUTES)[minutes.of_day[rows]]
    seen = np.unique(train["label"])
    if len(seen) > 1:
        scores[:, seen] *= _soft_vote(_subsample(train, seed), rows, minutes, seed)
    return scores / scores.sum(axis=1, keepdims=True)


def _subsample(train: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Each `minute` and `label` once, and of a common label only a sample."""
    random = np.random.default_rng(seed)
    classes = train["label", "minute"].unique().sort(pl.all()).partition_by("label")
    return pl.concat(own[random.permutation(len(own))[:_MAX_MINUTES_A_CLASS]] for own in classes)


def _soft_vote(train: pl.DataFrame, rows: np.ndarray, minutes: Minutes, seed: int) -> np.ndarray:
    # Neighbouring minutes are near copies, so all members are strongly regularised.
    trees = ExtraTreesClassifier(
        60,
        min_weight_fraction_leaf=0.025 / train["label"].n_unique(),
        class_weight="balanced",
        random_state=seed,
    )
    linear = partial(LogisticRegression, class_weight="balanced", max_iter=500)
    members = [
        (trees, minutes.personal, 0.25),
        (linear(C=0.001), minutes.personal, 0.25),
        (linear(C=0.003), minutes.sources, 0.5),
    ]
    batches = np.array_split(rows, 1 + len(rows) // _BATCH_SIZE)
    votes = []
    for classifier, view, weight in members:
        # A sensor that no training participant has can teach nothing.
        usable = ~np.isnan(features := view(train["minute"].to_numpy())).all(axis=0)
        model = make_pipeline(StandardScaler(), FunctionTransformer(_squash), classifier)
        model.fit(features[:, usable], train["label"])
        chances = [model.predict_proba(view(batch)[:, usable]) for batch in batches]
        votes.append(weight * np.concatenate(chances))
    return np.sum(votes, axis=0)


def _squash(scaled: np.ndarray) -> np.ndarray:
    """Keep one plume from outweighing all else. What was not measured counts as average."""
    return np.tanh(np.nan_to_num(scaled))
