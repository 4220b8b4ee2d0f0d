"""The paper's dictionary of keywords for each class, and its counts in a review."""

import numpy as np
import polars as pl

# The paper picks among high scorers by eye. These limits do that job: they keep out the names of
# businesses and their staff.
MIN_REVIEWS = 3
MIN_BUSINESSES = 2
MAX_KEYWORDS = 200


def build_dictionary(reviews: pl.DataFrame) -> pl.DataFrame:
    """Rows of `label`, `activity`, `rank`, `keyword`, `score` and the `users` who wrote it.

    A word's weight in a class is its mean TF-IDF over the class's reviews in the `train` part. It
    is a keyword of the class where it weighs most, if that is twice its weight in any other, and
    its `score` is its lead. TF-IDF is count / length * log(reviews / (1 + reviews with the word)).
    """
    reviews = reviews.filter(part="train")
    idf = (len(reviews) / (pl.len().over("keyword") + 1)).log()
    weights = (
        reviews.select(
            "review",
            "label",
            "activity",
            "business_id",
            "user_id",
            keyword="words",
            length=pl.col("words").list.len(),
            class_size=pl.len().over("label"),
        )
        .explode("keyword")
        .drop_nulls("keyword")
        .with_columns(count=pl.len().over("review", "keyword"))
        .unique(["review", "keyword"], maintain_order=True)
        .with_columns(weight=pl.col("count") / pl.col("length") * idf / pl.col("class_size"))
        .group_by("keyword", "label", "activity")
        .agg(
            pl.sum("weight").round(12),
            reviews=pl.len(),
            businesses=pl.n_unique("business_id"),
            users=pl.col("user_id").drop_nulls().n_unique(),
        )
        .sort("keyword", "weight", "label", descending=[False, True, False])
    )
    runner_up = pl.col("weight").shift(-1, fill_value=0).over("keyword")
    return (
        weights.with_columns(score=pl.col("weight") - runner_up)
        .filter(
            pl.col("keyword").is_first_distinct(),
            pl.col("weight") > 0,
            pl.col("score") >= pl.col("weight") / 2,
            pl.col("reviews") >= MIN_REVIEWS,
            pl.col("businesses") >= MIN_BUSINESSES,
        )
        .sort("label", "score", "keyword", descending=[False, True, False])
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("label"))
        .filter(pl.col("rank") <= MAX_KEYWORDS)
        .select("label", "activity", "rank", "keyword", "score", "users")
    )


def count_keywords(words: pl.Series, dictionary: pl.DataFrame, classes: int) -> np.ndarray:
    """How many of a review's words are keywords of each class: (n_reviews, classes)."""
    hits = words.to_frame("keyword").with_row_index().explode("keyword")
    hits = hits.join(dictionary, on="keyword")
    counts = np.zeros((len(words), classes), np.float32)
    np.add.at(counts, (hits["index"].to_numpy(), hits["label"].to_numpy()), 1)
    return counts
