"""Copies of a post. Its author is part of every test, so a shard holds all that it takes."""

import polars as pl

_ROW_NAME = pl.format("row{}", "row")


def drop_duplicates(posts: pl.DataFrame) -> tuple[pl.DataFrame, int]:
    """The first copy of each post, and how many of the others shared only an id with it.

    `posts` are in the order of their `row` numbers. `numbering` says which of them draw their ids
    from one series: a platform's posts of one kind, or the rows of one table, since two tables
    may both count from 1. A post whose id is missing, or taken by another post of its author, is
    named after its row.
    """
    post_id, time = pl.col("post_id"), pl.col("created_at")
    # Without a date, the same words under another id may be another day's.
    same_words = _repeated(pl.col("text"), time, pl.when(time.is_null()).then(post_id))
    if not posts.select((post_id.is_not_null() & _repeated(post_id)).any()).item():
        return _named(posts.filter(~same_words)), 0
    same_id = post_id.is_not_null() & (
        _repeated(post_id, pl.col("numbering"))
        | (time.is_not_null() & _repeated(post_id, pl.col("kind").fill_null("post"), time))
    )
    words, ids = posts.select(words=same_words, ids=same_id)
    unique_id = pl.when(_repeated(post_id)).then(post_id + "-" + _ROW_NAME).otherwise(post_id)
    kept = posts.filter(~(words | ids)).with_columns(post_id=unique_id)
    return _named(kept), int((ids & ~words).sum())


def _named(posts: pl.DataFrame) -> pl.DataFrame:
    if not posts["post_id"].has_nulls():
        return posts
    return posts.with_columns(pl.col("post_id").fill_null(_ROW_NAME))


def _repeated(*parts: pl.Expr) -> pl.Expr:
    """Whether an earlier row has this author and these parts. Hashing spares a copy of them."""
    key = pl.col("user_id").hash()
    for seed, part in enumerate(parts, 1):
        key = key.hash(seed) ^ part.hash(seed)
    return ~key.is_first_distinct()
