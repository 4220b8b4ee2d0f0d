"""Training: two passes over the people, whose number changes the time but not the memory."""

import logging
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import log_softmax

from doings.encoding.encoder import Encoder
from doings.predict.features import ADDITIONAL, ALL, Reports, read_people
from doings.predict.semantic.geometry import Space, main_directions
from doings.predict.semantic.model import EVIDENCE, SemanticModel, weigh_evidence
from doings.predict.semantic.ridge import Ridge
from doings.predict.semantic.topics import Topics
from doings.predict.semantic.vocabulary import REGRESSION_WORDS, Vocabulary
from doings.progress import progress

_PENALTY = 0.6
# A person with this many activities teaches half as much as one with very many.
_HALF_TRUST_TEACHER = 20
# Five weights need few people. The second limit bounds memory at a large k.
_TUNING_USERS, _TUNING_CELLS = 2000, 4_000_000
# Where a study is too small to tell, the blend stays near this.
_USUAL_BLEND, _BLEND_DEVIATION = 0.2, 0.3

log = logging.getLogger(__name__)


def train(
    shards: Sequence[str | Path],
    centroids: np.ndarray,
    encoder: Encoder,
    targets: pl.DataFrame,
    *,
    held_out: pl.Series,
    seed: int,
) -> SemanticModel:
    """Learn from everyone in the tables of people who is not `held_out`, however little they wrote.

    The blend is tuned on `targets` (`user_id`, `cluster`). A user there may be held out, as dev
    users are. Any other is predicted as if they had been.
    """
    open_people = pl.scan_parquet([Path(shard) for shard in shards]).filter(
        ~pl.col("user_id").is_in(held_out.implode())
    )
    teachers = set(open_people.select("user_id").collect().to_series())
    vocabulary = Vocabulary.of(open_people)
    space = _survey(read_people(shards, teachers), centroids.astype(float))

    outputs = space.projection.shape[1] + len(centroids)
    ridge = Ridge(min(len(vocabulary.words), REGRESSION_WORDS) + 1, outputs, penalty=_PENALTY)
    usual = np.zeros((2, len(vocabulary.words)))
    with progress(label="Training semantic", unit="users", total=len(teachers)) as bar:
        for people in read_people(shards, teachers):
            ridge.add(vocabulary.features(people), *_lessons(people, space))
            usual += [shares.sum(axis=0) / len(teachers) for shares in vocabulary.shares(people)]
            bar.update(len(people))

    topics = Topics(encoder.encode(vocabulary.words.tolist()), usual)

    tuning = pl.concat(read_people(shards, _tuning_users(targets, len(centroids), seed)))
    lessons, weights = _lessons(tuning, space)
    weights[tuning["user_id"].is_in(held_out.implode()).to_numpy()] = 0
    expected = ridge.predict_unseen(vocabulary.features(tuning), lessons, weights)
    on_topic = topics.evidence(vocabulary.shares(tuning), topics.nearness(space))
    evidence = weigh_evidence(space, on_topic, expected, tuning)
    answers = targets.join(tuning.select("user_id").with_row_index("row"), on="user_id")
    blend = _tune_blend(evidence, space.prior, answers)
    log.info(
        "Learnt %d words from %d users. The blend, tuned on %d targets: %s",
        *(len(vocabulary.words), len(teachers), len(answers)),
        dict(zip(EVIDENCE, blend.tolist(), strict=True)),
    )
    return SemanticModel(vocabulary, space, topics, ridge.coefficients.astype(np.float32), blend)


def _survey(blocks: Iterable[pl.DataFrame], centroids: np.ndarray) -> Space:
    totals, counts = np.zeros((2, centroids.shape[1])), np.zeros((2, len(centroids)))
    for people in blocks:
        for kind, name in enumerate((ALL, ADDITIONAL)):
            reports = Reports.of(people[name], len(centroids))
            totals[kind] += reports.vectors.sum(axis=0)
            counts[kind] += reports.clusters.sum(axis=0)
    amounts = counts.sum(axis=1, keepdims=True)
    # One more activity in each cluster leaves none impossible.
    shares = (counts + 1) / (amounts + len(centroids))
    return Space(centroids, main_directions(centroids), totals / _or_one(amounts), shares)


def _lessons(people: pl.DataFrame, space: Space) -> tuple[np.ndarray, np.ndarray]:
    """What the regression should give for each person, and how much that counts."""
    own = space.departure(people, ALL)
    means = np.hstack([own.place, own.excess]) / _or_one(own.amounts)
    return means, own.amounts / (own.amounts + _HALF_TRUST_TEACHER)


def _or_one(amounts: np.ndarray) -> np.ndarray:
    return np.where(amounts, amounts, 1)


def _tuning_users(targets: pl.DataFrame, k: int, seed: int) -> Set[str]:
    users = targets["user_id"].unique().sort()
    order = np.random.default_rng(seed).permutation(len(users))
    return set(users.gather(order[: min(_TUNING_USERS, _TUNING_CELLS // k)]))


def _tune_blend(evidence: np.ndarray, prior: np.ndarray, answers: pl.DataFrame) -> np.ndarray:
    """The weights under which the `cluster` of each `row` in `answers` is likeliest."""
    rows, clusters = answers["row"].to_numpy(), answers["cluster"].to_numpy()
    per_user = np.bincount(rows, minlength=evidence.shape[1])[:, None]
    observed = evidence[:, rows, clusters].sum(axis=1)

    def loss(blend: np.ndarray) -> tuple[float, np.ndarray]:
        log_chances = log_softmax(np.log(prior) + np.tensordot(blend, evidence, 1), axis=1)
        departure = (blend - _USUAL_BLEND) / _BLEND_DEVIATION
        slope = np.tensordot(evidence, per_user * np.exp(log_chances)) - observed
        return (
            departure @ departure / 2 - log_chances[rows, clusters].sum(),
            departure / _BLEND_DEVIATION + slope,
        )

    start = np.full(len(evidence), _USUAL_BLEND)
    return minimize(loss, start, jac=True, bounds=[(0, None)] * len(start)).x.round(4)
