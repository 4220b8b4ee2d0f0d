"""`doings.extract`."""

from typing import Any

import polars as pl

from doings.api.inputs import Texts, in_given_order, read_corpus, warn_of_dropped
from doings.clusters.labels import with_kept_columns
from doings.extraction.extractor import Extractor
from doings.extraction.queries.sources import load_queries
from doings.extraction.selection import mark_unselected, select_activities
from doings.settings.loading import check_settings
from doings.settings.stages import ExtractSettings


def extract(
    posts: Any = None, *, texts: Texts = None, rejected: bool = False, **settings: Any
) -> pl.DataFrame:
    """The activities that posts report, one a row, with the columns of `activities.parquet`.

    `posts` is a Polars or pandas frame, or a file, folder or glob, or a list of them. With `texts`,
    each text is one person's, and `post_id` is its index as text. `rejected` adds the phrases that
    were refused, and a `reason` that is null for activities. Further keywords are the settings of
    reading and extraction, such as `columns`, `keep_columns` and `match`.
    """
    checked = check_settings(ExtractSettings, settings)
    extractor = Extractor(load_queries(checked)[0], checked.extraction)
    corpus = read_corpus(posts, texts, checked)
    phrases = pl.concat(
        with_kept_columns(extractor.extract(shard, invalid=rejected), shard.lazy())
        for shard in corpus.shards()
    )
    warn_of_dropped(corpus)
    valid = phrases.filter(pl.col("reason").is_null()) if rejected else phrases
    activities = pl.concat(select_activities(valid.lazy(), checked))
    return in_given_order(mark_unselected(phrases, activities) if rejected else activities, texts)
