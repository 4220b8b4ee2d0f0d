"""Dumps of Reddit's comments and submissions."""

import polars as pl

from doings.corpus.formats.base import JsonFormat, has
from doings.corpus.markup import unescape
from doings.corpus.verdicts import REMOVED_TEXTS
from doings.io.json_lines import at

_title_and_text = (
    pl.when(at("selftext").fill_null("") != "")
    .then(pl.concat_str("title", "selftext", separator="\n\n", ignore_nulls=True))
    .otherwise("title")
)

POSTS = JsonFormat(
    name="Reddit",
    recognises=lambda record: (
        has(record, "created_utc", "body") or has(record, "created_utc", "title")
    ),
    fields=["id", "author", "created_utc", "body", "title", "selftext", "crosspost_parent"],
    columns={
        "post_id": at("id"),
        "user_id": at("author"),
        "created_at": at("created_utc"),
        "text": unescape(pl.coalesce("body", _title_and_text)),
        # Comments (t1) and submissions (t3) are numbered separately.
        "kind": pl.when(at("body").is_not_null()).then(pl.lit("t1")).otherwise(pl.lit("t3")),
        "repost": at("crosspost_parent").is_not_null(),
        "deleted_author": at("author").is_null(),
        "removed": at("selftext").is_in(REMOVED_TEXTS),
    },
)
