"""Activity phrases for the benchmarks of encoding and clustering."""

import numpy as np
import polars as pl

from doings.demo.people import generate
from doings.extraction.extractor import Extractor
from doings.schemas import POSTS, QUERIES
from harness import Options


def sample_phrases(count: int, options: Options) -> tuple[list[str], str]:
    """`count` distinct phrases in random order, and a few words on where they come from."""
    if options.data:
        posts = pl.read_parquet(options.data / "blogs/posts").sample(
            fraction=1, seed=0, shuffle=True
        )
        posts = posts.head(2 * count).cast(POSTS)
    else:
        posts, _ = generate(users=min(count // 10 + 10, 5000), seed=0)
    found = (
        Extractor(pl.DataFrame(schema=QUERIES), "paper")
        .extract(posts)["infinitive"]
        .unique()
        .sort()
    )
    phrases = dict.fromkeys(found.shuffle(seed=0).head(count))
    origin = f"{len(phrases):,} {'blog' if options.data else 'demo'} phrases"
    if len(phrases) < count:
        origin += f" and {count - len(phrases):,} recombined"
    words, random = found.str.split(" ").to_list(), np.random.default_rng(0)
    while len(phrases) < count:
        start, end = (words[row] for row in random.integers(len(words), size=2))
        phrases[" ".join(start[: len(start) // 2 + 1] + end[len(end) // 2 :])] = None
    return list(phrases), origin
