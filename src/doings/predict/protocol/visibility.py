"""What a model may see of each user. This is the barrier against leaks.

A participant is seen only through their usable history. Other users are never predicted, so all
that they wrote may be learnt from.
"""

import polars as pl

from doings.predict.protocol.targets import OLDEST_FIRST
from doings.predict.schemas import HISTORY

# Matched activities: those that a prediction may use, and all, which are only ever learnt from.
KNOWN, ALL = "known", "all"
# The valid phrases that did not match, as far as a prediction may use them.
ADDITIONAL = "additional"

# Encoding is the main cost, so only the openings of each user's latest additional ones are read.
_ADDITIONAL_PER_USER = 100
_OPENING = r"^\S*(?:\s+\S+){0,7}"


def visible_posts(
    posts: pl.DataFrame, history: pl.DataFrame, participants: pl.DataFrame
) -> pl.DataFrame:
    """The participants' `history`, and all `posts` of everyone else, as HISTORY."""
    others = posts.join(participants, on="user_id", how="anti")
    return pl.concat(table.select(HISTORY.names()) for table in (history, others))


def visible_activities(
    phrases: pl.DataFrame, history: pl.DataFrame, participants: pl.DataFrame
) -> pl.DataFrame:
    """`user_id`, `post_id`, `created_at`, `infinitive` and `kind`: KNOWN, ALL or ADDITIONAL.

    `phrases` has every valid phrase and `history` those of the participants' usable history, each
    marked `matched` or not.
    """
    others = phrases.join(participants, on="user_id", how="anti").select(history.columns)
    additional = (
        pl.concat([history, others])
        .filter(matched=False)
        .sort(*OLDEST_FIRST, "position")
        .group_by("user_id", maintain_order=True)
        .tail(_ADDITIONAL_PER_USER)
        .with_columns(pl.col("infinitive").str.extract(_OPENING, 0))
    )
    kinds = {
        KNOWN: history.filter("matched"),
        ALL: phrases.filter("matched"),
        ADDITIONAL: additional,
    }
    return pl.concat(
        rows.select("user_id", "post_id", "created_at", "infinitive", kind=pl.lit(kind))
        for kind, rows in kinds.items()
    )
