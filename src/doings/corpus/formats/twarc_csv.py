"""The tables that twarc-csv makes of X's API v2, in the present layout and that of 2021."""

import json

import polars as pl

from doings.corpus.markup import ESCAPES, replace_rare
from doings.io.columns import Column

COLUMNS = {
    "retweeted": Column(["referenced_tweets.retweeted.id"], required=False),
    "references": Column(["referenced_tweets"], required=False),
    "note": Column(["note_tweet.text"], required=False),
}

_ESCAPED = {"text": ESCAPES, "note": ESCAPES, "profile": {}}
_JSON_TEXT = r'^"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"$'


def recognises(rows: pl.DataFrame) -> bool:
    return "retweeted" in rows or "references" in rows


def refine(rows: pl.DataFrame) -> pl.DataFrame:
    """A repost holds the original's text, so only these columns give it away."""
    if "retweeted" in rows:
        repost = pl.col("retweeted").is_not_null()
    else:
        repost = pl.col("references").cast(pl.String).str.contains("retweeted", literal=True)
    rows = rows.with_columns(
        _decoded(rows[name], escapes) for name, escapes in _ESCAPED.items() if name in rows
    )
    return rows.with_columns(
        text=pl.coalesce("note", "text") if "note" in rows else "text", repost=repost
    )


def _decoded(cells: pl.Series, escapes: dict[str, str]) -> pl.Series:
    """Cells are either all JSON, or have only their line breaks escaped."""
    if all(some.str.contains(_JSON_TEXT).all() for some in (cells.head(100), cells)):
        texts = (cell and json.loads(cell, strict=False).encode(errors="replace") for cell in cells)
        cells = pl.Series(cells.name, texts, pl.Binary).cast(pl.String)
        return replace_rare(cells, escapes) if escapes else cells
    return replace_rare(cells, {r"\n": "\n", **escapes})
