"""The users table."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from doings.corpus.options import ReadOptions
from doings.errors import InputError
from doings.tables.columns import LINE, Column, plain_name
from doings.tables.reading import read_table


def read_users(files: Sequence[Path], options: ReadOptions) -> pl.DataFrame:
    columns = {
        "user_id": Column(["user_id"]),
        "profile": Column(["profile"], required=False),
        "split": Column(["split"], required=False),
    }
    tables = [read_table(file, columns, encoding=options.encoding, others=True) for file in files]
    return pl.concat(tables, how="diagonal_relaxed").drop(LINE)


def join_users(authors: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    if "profile" in table.columns:
        authors = authors.drop("profile")
    joined = authors.join(table, on="user_id", how="left", maintain_order="left")
    return joined.select("user_id", "profile", pl.exclude("user_id", "profile"))


def pick_columns(users: pl.DataFrame, names: Sequence[str], *, setting: str) -> pl.DataFrame:
    """`user_id` and the columns that a setting names, in any letter case, as it spells them."""
    own = {plain_name(name): name for name in users.columns} | {n: n for n in users.columns}
    picked = {}
    for name in names:
        if (found := own.get(name) or own.get(plain_name(name))) is None:
            further = [name for name in users.columns if name not in {"user_id", "profile"}]
            raise InputError(
                f"`{setting}` names the column `{name}`, but the `users` table has "
                f"{'only ' + ', '.join(further) if further else 'no further columns'}. "
                "Correct the name, or set `users` to a table with that column."
            )
        picked[name] = pl.col(found)
    return users.select(**{"user_id": pl.col("user_id")} | picked)
