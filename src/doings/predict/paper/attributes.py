"""The attributes vector: a user's values, then the numeric columns that `attributes` names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from doings.corpus.users import pick_columns
from doings.errors import InputError
from doings.io.numbers import parse_numbers

# A test user far outside the training users' range would otherwise drown the other inputs.
_MAX_DEVIATIONS = 10


def gather_attributes(
    users: pl.DataFrame, values: pl.DataFrame, names: Sequence[str]
) -> pl.DataFrame:
    """`user_id` and a float column for each attribute, null where it is unknown."""
    picked = pick_columns(users, names, setting="attributes")
    numbers = []
    for name in dict.fromkeys(names):
        column = parse_numbers(picked[name], source="the `users` table, named in `attributes`,")
        if not column.is_finite().any():
            raise InputError(
                f"`attributes` names `{name}`, in which no author has a number. Remove it."
            )
        numbers.append(column.alias(f"users.{name}"))
    table = users.select("user_id").join(values, on="user_id", how="left", maintain_order="left")
    return table.with_columns(numbers)


@dataclass(frozen=True)
class Scaler:
    """Brings each attribute to mean 0 and variance 1 among the training users."""

    names: list[str]
    means: list[float]
    factors: list[float]
    """Zero for an attribute that does not vary, of which nothing can be learned."""

    @classmethod
    def fit(cls, attributes: pl.DataFrame, users: pl.Series) -> Self:
        names = attributes.drop("user_id").columns
        known = np.ma.masked_invalid(_rows(attributes, users, names))
        factors = 1 / np.ma.masked_where(known.ptp(axis=0) == 0, known.std(axis=0))
        return cls(names, known.mean(axis=0).filled(0).tolist(), factors.filled(0).tolist())

    def apply(self, attributes: pl.DataFrame, users: pl.Series) -> np.ndarray:
        """Users by attributes. An unknown one counts as the mean."""
        scaled = (_rows(attributes, users, self.names) - self.means) * self.factors
        return np.nan_to_num(scaled).clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS).astype(np.float32)


def _rows(attributes: pl.DataFrame, users: pl.Series, names: list[str]) -> np.ndarray:
    table = users.to_frame("user_id").join(
        attributes, on="user_id", how="left", maintain_order="left"
    )
    return table[names].cast(pl.Float64).to_numpy()
