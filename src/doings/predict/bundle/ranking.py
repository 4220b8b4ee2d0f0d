"""Who can be scored, and the table of their predictions."""

import numpy as np
import polars as pl

from doings.funnel import KEPT, first_failed
from doings.predict.bundle.layout import Manifest
from doings.predict.semantic.vocabulary import Vocabulary

SCORED = "scored"
REASONS = ("too_few_posts", "too_few_activities", "no_known_words")

# All but the first two are null where `status` is one of the REASONS. `lift` is the probability
# over the cluster's share of the activities in the study.
PREDICTIONS = pl.Schema(
    {
        "user_id": pl.String,
        "status": pl.String,
        "rank": pl.Int32,
        "cluster": pl.Int32,
        "name": pl.String,
        "probability": pl.Float32,
        "lift": pl.Float32,
    }
)


def judge_people(
    people: pl.DataFrame,
    posts: pl.DataFrame,
    phrases: pl.DataFrame,
    manifest: Manifest,
    vocabulary: Vocabulary,
) -> pl.Series:
    """Each person's `status`. The model is tested only on people who pass the study's filter."""

    def count(table: pl.DataFrame) -> pl.Expr:
        users, counts = table.group_by("user_id").len()
        return pl.col("user_id").replace_strict(users, counts, default=0)

    known = pl.element().is_in(vocabulary.words.tolist())
    failed = (
        count(posts) < manifest.min_posts,
        count(phrases) < manifest.min_activities,
        ~pl.col("words").list.eval(known).list.any().fill_null(False),
    )
    verdict = first_failed(dict(zip(REASONS, failed, strict=True)))
    return people.select(status=verdict.replace(KEPT, SCORED)).to_series()


def unranked(people: pl.DataFrame) -> pl.DataFrame:
    """PREDICTIONS that hold only each person's `status`."""
    return pl.concat([PREDICTIONS.to_frame(), people.select("user_id", "status")], how="diagonal")


def without_posts(users: pl.Series) -> pl.DataFrame:
    """PREDICTIONS for people who have no usable post at all."""
    return unranked(users.to_frame("user_id").with_columns(status=pl.lit(REASONS[0])))


def rank_clusters(
    users: pl.Series, probabilities: np.ndarray, prior: np.ndarray, names: pl.Series
) -> pl.DataFrame:
    """PREDICTIONS from an array of users by clusters, likeliest first."""
    probabilities = probabilities.astype(np.float32)
    clusters = np.argsort(-probabilities, axis=1, kind="stable").ravel()
    rows, places = np.divmod(np.arange(clusters.size), len(names))
    chances = probabilities[rows, clusters]
    columns = {
        "user_id": users.gather(rows),
        "status": SCORED,
        "rank": places + 1,
        "cluster": clusters,
        "name": names.gather(clusters),
        "probability": chances,
        "lift": chances / prior[clusters],
    }
    return pl.DataFrame(columns).cast(PREDICTIONS)
