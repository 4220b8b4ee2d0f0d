"""Giving the main study's phrases and clusters one of the 14 activities, or none.

Every review is about some activity, but most phrases are about none of the 14, which reviews
cannot teach. So the bundled examples lead here, and the classifier of reviews adds its score.
"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from scipy.special import softmax

from doings.errors import InputError
from doings.io.columns import LINE, Column
from doings.io.tables import read_table
from doings.yelp.activities import ACTIVITIES
from doings.yelp.categories import parse_activities
from doings.yelp.semantic import VectorRidge, nearness, stem
from doings.yelp.vectors import unit
from doings.yelp.word_vectors import tokenize

NONE = "none"
LABELS = pl.Series("activity", [*ACTIVITIES, NONE])

# Chosen on 400 model-labelled blog phrases, which are not among the 100 that the docs report.
_REVIEW_WEIGHT = 0.2
_CUE_WEIGHT = 0.3
_CUE_WORDS = 4
_LEAD_OF_NONE = 0.1
_SHARPNESS = 20


@dataclass(frozen=True)
class PhraseLabeller:
    ridge: VectorRidge
    reviewed: np.ndarray
    """The places in `LABELS` of the activities that had enough reviews."""
    examples: pl.DataFrame

    @classmethod
    def fit(cls, reviews: pl.DataFrame, examples: pl.DataFrame) -> Self:
        """Learn from all drawn reviews (`activity`, `whole`, `focus`) and `encode_examples`."""
        reviewed, labels = np.unique(reviews["activity"].to_physical(), return_inverse=True)
        return cls(VectorRidge.fit(reviews.with_columns(label=labels)), reviewed, examples)

    def label(
        self, texts: pl.Series, vectors: np.ndarray, *, min_confidence: float
    ) -> pl.DataFrame:
        """Each phrase's `activity`, and the `confidence` in the likeliest of the 14."""
        examples = self.examples["embedding"].to_numpy()
        labels = self.examples["activity"].to_physical().fill_null(len(ACTIVITIES)).to_numpy()
        scores = nearness(unit(vectors - examples.mean(axis=0)), examples, labels)
        scores[:, self.reviewed] += _REVIEW_WEIGHT * self.ridge.score(vectors, vectors)
        scores += _CUE_WEIGHT * _cues(texts, self.examples["text"], labels)
        scores[:, -1] += _LEAD_OF_NONE
        shares = softmax(_SHARPNESS * scores, axis=1)[:, :-1]
        confidence = shares.max(axis=1)
        chosen = np.where(confidence >= min_confidence, shares.argmax(axis=1), len(ACTIVITIES))
        return pl.DataFrame({"activity": LABELS.gather(chosen), "confidence": confidence})


def _cues(texts: pl.Series, examples: pl.Series, labels: np.ndarray) -> np.ndarray:
    """By label, how surely one of a phrase's first words points to it, going by the examples.

    In the vector of a long phrase, a telling verb such as "eat" is drowned by what follows.
    """
    counts: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(LABELS)))
    for words, label in zip(tokenize(examples).to_list(), labels, strict=True):
        for word in set(map(stem, words)):
            counts[word][label] += 1
    sureness = {word: (count / (count.sum() + 1)) ** 2 for word, count in counts.items()}
    cues = np.zeros((len(texts), len(LABELS)))
    for row, words in zip(cues, tokenize(texts).list.head(_CUE_WORDS).to_list(), strict=True):
        for word in words:
            np.maximum(row, sureness.get(stem(word), 0), out=row)
    return cues


def categorise_clusters(
    phrases: pl.DataFrame, assignments: pl.LazyFrame, names: pl.DataFrame
) -> pl.DataFrame:
    """Each cluster's commonest `activity`, `none` included, and its `share` of the `phrases`."""
    counts = (
        assignments.filter(k=len(names))
        .join(phrases.lazy(), on="infinitive")
        .group_by("cluster", "activity")
        .len()
        .with_columns(phrases=pl.sum("len").over("cluster"))
        .sort("len", pl.col("activity") == NONE, "activity", descending=True)
        .filter(pl.col("cluster").is_first_distinct())
        .select(
            "cluster",
            "activity",
            share=100.0 * pl.col("len") / pl.col("phrases"),
            phrases="phrases",
        )
    )
    return names.join(counts.collect(engine="streaming"), on="cluster").sort("cluster")


def read_checked_phrases(file: Path, *, encoding: str) -> pl.DataFrame:
    """A user's own labels: rows of `infinitive` and `activity`."""
    columns = {"infinitive": Column(("infinitive", "phrase")), "activity": Column(("activity",))}
    table = read_table(file, columns, encoding=encoding).drop_nulls("infinitive")
    if table.is_empty():
        raise InputError(f"{file} has no phrases. Give it rows of `infinitive` and `activity`.")
    activities = parse_activities(table["activity"], table[LINE], file)
    return table.select("infinitive", activity=activities.cast(pl.String).fill_null(NONE))


def agreement(expected: pl.Series, given: pl.Series) -> pl.DataFrame:
    """Rows of `measure`, the phrases that are `right`, out `of` how many, and the `percent`."""
    right = expected == given
    judged = {
        "accuracy": right,
        "precision": right.filter(given != NONE),
        "recall": right.filter(expected != NONE),
        "accuracy_of_always_none": expected == NONE,
    }
    rows = [(measure, values.sum(), len(values)) for measure, values in judged.items()]
    table = pl.DataFrame(rows, ["measure", "right", "of"], orient="row")
    return table.with_columns(percent=(100 * pl.col("right") / pl.col("of")).fill_nan(None))
