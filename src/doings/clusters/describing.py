"""Choosing one clustering of the sweep, and making its clusters readable (Tables 6 and 7)."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import polars.selectors as cs

from doings.clusters.labels import with_clusters
from doings.clusters.nearest import inner_products, shortlist
from doings.clusters.openings import shared_keywords, shared_openings
from doings.encoding.encoder import Encoder
from doings.errors import InputError
from doings.parts import count_rows, ranges
from doings.schemas import CLUSTERS
from doings.settings.stages import ClusterSettings

SEPARATOR = " | "
EXAMPLES = 5
KEYWORDS = 8
NEAREST = 3

_LARGEST_DEFAULT, _PHRASES_A_CLUSTER = 1024, 100
_CANDIDATES = 10
_NAME_WORDS = 7
# What twice the weight is worth, and what a word costs a name, in cosine to the centroid.
_DOUBLING, _WORD_COST = 0.03, 0.02
# An opening this much further from the centroid than the best one would mislead.
_OFF_TOPIC = 0.2


def choose_k(wanted: int | None, swept: Sequence[int], phrases: int) -> int:
    if wanted is None:
        most = min(_LARGEST_DEFAULT, phrases // _PHRASES_A_CLUSTER)
        return max((k for k in swept if k <= most), default=min(swept))
    if wanted not in swept:
        raise InputError(
            f"`k` is {wanted}, but with {phrases:,} distinct phrases the sweep stopped at "
            f"{max(swept)}. Set `k` to {max(swept)} or less, or leave it out."
        )
    return wanted


def describe_clustering(
    activities: pl.LazyFrame,
    assignments: pl.LazyFrame,
    sweep: pl.DataFrame,
    encoder: Encoder,
    settings: ClusterSettings,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """CLUSTERS at the chosen k, each with its `centroid`, and their named `neighbours`."""
    swept = sweep["k"].unique().to_list()
    k = choose_k(settings.k, swept, phrases=count_rows(assignments) // len(swept))
    centroids = sweep.filter(k=k)["centroid"]
    members = with_clusters(activities.select("user_id", "infinitive"), assignments, k)
    clusters = describe(members, centroids.to_numpy(), encoder, min_users=settings.quote_min_users)
    names = pl.lit(clusters["name"])
    distances = neighbours(centroids.to_numpy()).select(
        "cluster",
        names.gather("cluster"),
        "rank",
        "other",
        names.gather("other").alias("other_name"),
        "distance",
    )
    nearest = (
        distances.filter(pl.col("rank") <= NEAREST)
        .group_by("cluster")
        .agg(nearest=pl.col("other").cast(pl.String), nearest_names="other_name")
    )
    sizes = assignments.filter(k=k).group_by("cluster").len("phrases").collect()
    table = clusters.with_columns(centroids).join(sizes, on="cluster").join(nearest, on="cluster")
    table = table.with_columns(cs.list().list.join(SEPARATOR).replace("", None))
    return table.select(*CLUSTERS, "centroid").sort("cluster"), distances


def describe(
    members: pl.LazyFrame, centroids: np.ndarray, encoder: Encoder, *, min_users: int
) -> pl.DataFrame:
    """A row for each `cluster`: a distinct `name`, `users`, and lists `examples` and `keywords`.

    `members` has the `user_id`, `infinitive` and `cluster` of every activity.
    """
    pairs = members.select("cluster", "user_id")
    people = pl.concat(
        pairs.filter(within).unique().group_by("cluster").len("users").collect()
        for within in ranges(pairs, "user_id")
    )
    keywords = shared_keywords(members, min_users=min_users, most=KEYWORDS)
    clusters = people.group_by("cluster").sum().join(keywords, on="cluster", how="left")
    clusters = clusters.with_columns(pl.col("keywords").fill_null([])).sort("cluster")
    openings = shared_openings(members, min_users=min_users, most=_CANDIDATES)
    texts, text_rows = np.unique(openings["opening"].to_numpy(), return_inverse=True)
    vectors = encoder.encode(texts)[text_rows]
    openings = openings.with_columns(
        cosine=inner_products(vectors, centroids, openings["cluster"].to_numpy())
    ).with_columns(score=pl.col("cosine") + _DOUBLING * pl.col("weight").log(2))
    on_topic = pl.col("cosine") >= pl.col("cosine").max().over("cluster") - _OFF_TOPIC
    names = _names(openings.filter(on_topic), clusters["keywords"].to_list())
    examples = _examples(openings.filter("longest").filter(on_topic), len(clusters))
    return clusters.with_columns(
        name=pl.Series(names), examples=pl.Series(examples, dtype=pl.List(pl.String))
    )


def neighbours(centroids: np.ndarray) -> pl.DataFrame:
    """For each `cluster`, the `other` ones at the first few, the middle and the last `rank`."""
    k = len(centroids)
    ranks = np.unique([*range(1, NEAREST + 1), k // 2, k - 1])
    others = []
    for rows in np.array_split(np.arange(k), -(-k // 256)):
        order = shortlist(centroids[rows], centroids, k)
        others.append(order[order != rows[:, None]].reshape(len(rows), -1)[:, ranks - 1])
    other = np.concatenate(others)
    return pl.DataFrame(
        {
            "cluster": np.repeat(np.arange(k, dtype=np.int32), len(ranks)),
            "rank": np.tile(ranks, k),
            "other": other.ravel().astype(np.int32),
            "distance": 1 - inner_products(centroids, centroids, other).ravel(),
        }
    )


def _names(openings: pl.DataFrame, keywords: list[list[str]]) -> list[str]:
    """An opening goes to the cluster that it fits best. The others take their next best."""
    ranked = (
        openings.filter(pl.col("words") <= _NAME_WORDS)
        .with_columns(pl.col("score") - _WORD_COST * pl.col("words"))
        .sort("score", "cluster", "opening", descending=[True, False, False])
    )
    names: dict[int, str] = {}
    taken: set[str] = set()
    first_choices: dict[int, str] = {}
    for cluster, opening in ranked.select("cluster", "opening").iter_rows():
        first_choices.setdefault(cluster, opening)
        if cluster not in names and opening not in taken:
            names[cluster] = opening
            taken.add(opening)
    for cluster in sorted(set(range(len(keywords))) - set(names)):
        stem = first_choices.get(cluster)
        marks = [*(word for word in keywords[cluster] if word not in (stem or "")), f"#{cluster}"]
        options = [f"{stem} ({mark})" for mark in marks] if stem else [f"cluster {cluster}"]
        names[cluster] = next((name for name in options if name not in taken), f"#{cluster}")
        taken.add(names[cluster])
    return [names[cluster] for cluster in range(len(keywords))]


def _examples(openings: pl.DataFrame, k: int) -> list[list[str]]:
    """The best few of each cluster, without any that merely starts another."""
    examples: list[list[str]] = [[] for _ in range(k)]
    ranked = openings.sort("score", "opening", descending=[True, False])
    for cluster, texts in ranked.group_by("cluster").agg("opening").iter_rows():
        whole = [text for text in texts if not any(t.startswith(f"{text} ") for t in texts)]
        examples[cluster] = whole[:EXAMPLES]
    return examples
