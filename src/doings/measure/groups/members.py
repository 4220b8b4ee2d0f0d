"""Who is in which group."""

from collections.abc import Sequence

import polars as pl

from doings.corpus.users import pick_columns
from doings.errors import InputError


def list_members(users: pl.DataFrame, variables: Sequence[str]) -> pl.DataFrame:
    """`variable user_id group` from columns of the users table. An empty cell is in no group.

    Spellings that differ only in case or spacing are one group, named by the commonest.
    """
    if not variables:
        raise InputError("Set `group_by` to the columns of `users` that hold the groups.")
    picked = pick_columns(users, variables, setting="group_by")
    cells = pl.concat(
        picked.select("user_id", variable=pl.lit(name), typed=pl.col(name).cast(pl.String))
        for name in dict.fromkeys(variables)
    )
    typed = pl.col("typed")
    commonest = typed.mode().min().over("variable", typed.str.to_lowercase())
    members = (
        cells.with_columns(typed.str.replace_all(r"\s+", " ").str.strip_chars())
        .filter(typed != "")
        .select("variable", "user_id", group=commonest)
    )
    if empty := set(variables) - set(members["variable"].unique()):
        raise InputError(
            f"`group_by` names `{min(empty)}`, but no author has a value in that column of "
            "`users`. Fill it in, or check that the table's user ids are those of the posts."
        )
    return members
