"""Copies of a post. Its author is part of every test, so a shard holds all that it takes."""

import polars as pl


def drop_duplicates(posts: pl.DataFrame) -> pl.DataFrame:
    """The first copy of each post, under a `post_id` that no other post of its author has.

    `posts` are in the order of their `row` numbers. `numbering` says which of them draw their ids
    from one series: a platform's posts of one kind, or the rows of one table, since two tables
    may both count from 1. A post without an id is named after its row.
    """
    post_id, time = pl.col("post_id"), pl.col("created_at")
    # Without a date, the same words under another id may be another day's.
    same_words = _repeated(pl.col("text"), time, pl.when(time.is_null()).then(post_id))
    if not posts.select((post_id.is_not_null() & _repeated(post_id)).any()).item():
        return posts.filter(~same_words).with_columns(post_id.fill_null(_row_name()))
    same_id = _repeated(post_id, pl.col("numbering")) | (
        time.is_not_null() & _repeated(post_id, pl.col("kind").fill_null("post"), time)
    )
    posts = posts.filter(~(same_words | (post_id.is_not_null() & same_id)))
    unique_id = pl.when(_repeated(post_id)).then(post_id + "-" + _row_name()).otherwise(post_id)
    return posts.with_columns(unique_id.fill_null(_row_name()).alias("post_id"))


def _repeated(*parts: pl.Expr) -> pl.Expr:
    """Whether an earlier row has this author and these parts. Hashing spares a copy of them."""
    key = pl.col("user_id").hash()
    for seed, part in enumerate(parts, 1):
        key = key.hash(seed) ^ part.hash(seed)
    return ~key.is_first_distinct()


def _row_name() -> pl.Expr:
    return pl.format("row{}", "row")
