"""How well an encoder agrees with people about which activities are related."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from doings.encoding.encoder import Encoder


def spearman(encoder: Encoder, pairs: pl.DataFrame) -> float:
    """The rank correlation of the pairs' ratings with the cosines of their phrases."""
    cosines = np.sum(encoder.encode(pairs["first"]) * encoder.encode(pairs["second"]), axis=1)
    scored = pairs.with_columns(cosine=cosines)
    return float(scored.select(pl.corr("rating", "cosine", method="spearman")).item())


def relatedness_table(encoders: Mapping[str, Encoder], pairs: pl.DataFrame) -> pl.DataFrame:
    """`encoder`, `split`, `spearman` and the number of `pairs`, for dev and test."""
    splits = {split: pairs.filter(split=split) for split in ("dev", "test")}
    return pl.DataFrame(
        {"encoder": name, "split": split, "spearman": spearman(encoder, rows), "pairs": len(rows)}
        for name, encoder in encoders.items()
        for split, rows in splits.items()
    )
