"""Reading the study's tables."""

from pathlib import Path

import polars as pl

from doings.study.classes import Fold


def read_clusters(assignments: str | Path, centroids: str | Path) -> tuple[pl.DataFrame, int]:
    """The `cluster` of each `infinitive` in the chosen clustering, and its k."""
    k = pl.scan_parquet(centroids).select(pl.len()).collect().item()
    return pl.scan_parquet(assignments).filter(k=k).drop("k").collect(), k


def read_fold(examples: str | Path) -> Fold:
    """The fold whose `examples.parquet` this is."""
    classes = Path(examples).with_name("classes.parquet")
    return Fold(pl.read_parquet(examples), pl.read_parquet(classes))
