"""Print the precision and recall of extraction on the posts of `deeds/` that nothing learnt from.

python training/score.py DATA

Precision is the share of found activities that hit a labelled verb, and recall the share of `yes`
verbs that are hit. The 95% intervals come from resampling posts.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from doings.extraction.extractor import Extractor
from doings.schemas import POSTS, QUERIES
from labelled import read_labelled, with_labels

RESAMPLES = 2000


def share(rows: pl.DataFrame) -> str:
    """The share of `rows` that are a `hit`, its interval, and their number."""
    if rows.is_empty():
        return ""
    hits, totals = rows.group_by("post_id").agg(pl.sum("hit"), pl.len()).sort("post_id")[:, 1:]
    drawn = np.random.default_rng(0).integers(len(hits), size=(RESAMPLES, len(hits)))
    shares = hits.to_numpy()[drawn].sum(axis=1) / totals.to_numpy()[drawn].sum(axis=1)
    low, high = np.quantile(shares, [0.025, 0.975])
    return f"{rows['hit'].mean():.2f} ({low:.2f} to {high:.2f}) of {len(rows)}"


def main(data: Path) -> None:
    posts, labels = read_labelled(data)
    posts = posts.filter(split="test").with_columns(created_at=None).cast(POSTS)
    sources = posts.select("post_id", "source")
    for extraction in ("clauses", "paper"):
        found = Extractor(QUERIES.to_frame(), extraction).extract(posts)
        found = with_labels(found, labels).join(sources, on="post_id")
        found = found.with_columns(hit=pl.col("label").is_not_null())
        hits = found.select("post_id", "start", hit=True).unique()
        clear = labels.filter(label="yes").join(sources, on="post_id")
        clear = clear.join(hits, on=["post_id", "start"], how="left").fill_null(False)
        # The labels do not tell the past from the perfect.
        found = found.with_columns(
            time=pl.col("form").replace_strict({"ongoing": "now"}, default="done")
        )
        print(f"\n| {extraction} | Precision | Recall |\n| --- | --- | --- |")
        for column in ("source", "subject", "time", "form"):
            for value in found[column].unique().sort():
                own = pl.col(column) == value
                recall = share(clear.filter(own)) if column in clear else ""
                print(f"| {value} | {share(found.filter(own))} | {recall} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
