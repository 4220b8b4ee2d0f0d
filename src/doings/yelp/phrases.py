"""Giving the main study's phrases and clusters one of the 14 activities, or none.

Every review is about some activity, but most phrases are about none of the 14, which reviews
cannot teach. So the bundled examples lead here, and the classifier of reviews adds its score.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import starmap

import numpy as np
import polars as pl
from scipy.special import softmax

from doings.yelp.ensemble import NystroemRidge, example_similarity, stem
from doings.yelp.schemas import ACTIVITIES, NONE
from doings.yelp.sentence_vectors import l2_normalise
from doings.yelp.word_vectors import tokenize

LABELS = pl.Series("activity", [*ACTIVITIES, NONE])

# Chosen on 400 model-labelled blog phrases, which are not among the 100 that the docs report.
_REVIEW_WEIGHT = 0.2
_KEYWORD_WEIGHT = 0.3
_FIRST_WORDS = 4
_NONE_BIAS = 0.1
_INVERSE_TEMPERATURE = 20


def label_phrases(
    blocks: Iterable[tuple[pl.Series, np.ndarray]],
    reviews: pl.DataFrame,
    review_vectors: pl.DataFrame,
    examples: pl.DataFrame,
    *,
    min_confidence: float,
) -> pl.DataFrame:
    """Each phrase with its `activity`, and the `confidence` in the likeliest of the 14.

    `blocks` are phrases with their embeddings. The confidence is a softmax over `LABELS`.
    """
    reviewed, labels = np.unique(reviews["activity"].to_physical(), return_inverse=True)
    train = reviews.with_columns(label=labels).join(review_vectors, "review", maintain_order="left")
    ridge = NystroemRidge.fit(train)
    none = len(ACTIVITIES)
    examples = examples.with_columns(label=pl.col("activity").to_physical().fill_null(none))
    centre = examples["embedding"].to_numpy().mean(axis=0)

    def label(texts: pl.Series, vectors: np.ndarray) -> pl.DataFrame:
        scores = example_similarity(l2_normalise(vectors - centre), examples)
        scores[:, reviewed] += _REVIEW_WEIGHT * ridge.score(vectors, vectors)
        scores += _KEYWORD_WEIGHT * _keyword_scores(texts, examples)
        scores[:, none] += _NONE_BIAS
        shares = softmax(_INVERSE_TEMPERATURE * scores, axis=1)[:, :none]
        confidence = shares.max(axis=1)
        chosen = np.where(confidence >= min_confidence, shares.argmax(axis=1), none)
        return texts.to_frame().with_columns(LABELS.gather(chosen), confidence=confidence)

    return pl.concat(starmap(label, blocks))


def _keyword_scores(texts: pl.Series, examples: pl.DataFrame) -> np.ndarray:
    """The highest P(label | stem)² in the examples, of a phrase's first words: (n_texts, 15).

    In the vector of a long phrase, a telling verb such as "eat" is drowned by what follows.
    """
    counts: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(LABELS)))
    for words, label in examples.select(tokenize(examples["text"]), "label").rows():
        for word in set(map(stem, words)):
            counts[word][label] += 1
    by_stem = {word: (count / (count.sum() + 1)) ** 2 for word, count in counts.items()}
    scores = np.zeros((len(texts), len(LABELS)))
    for row, words in zip(scores, tokenize(texts).list.head(_FIRST_WORDS).to_list(), strict=True):
        for word in words:
            np.maximum(row, by_stem.get(stem(word), 0), out=row)
    return scores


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


def agreement(expected: pl.Series, given: pl.Series) -> pl.DataFrame:
    """Rows of `measure`, the phrases that are `right`, out `of` how many, and the `percent`."""
    right = expected == given
    measures = {
        "accuracy": right,
        "precision": right.filter(given != NONE),
        "recall": right.filter(expected != NONE),
        "accuracy_of_always_none": expected == NONE,
    }
    rows = [(measure, values.sum(), len(values)) for measure, values in measures.items()]
    table = pl.DataFrame(rows, ["measure", "right", "of"], orient="row")
    return table.with_columns(percent=(100 * pl.col("right") / pl.col("of")).fill_nan(None))
