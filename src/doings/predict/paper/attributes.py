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
    def fit(cls, attributes: pl.DataFrame) -> Self:
        known = np.ma.masked_invalid(attributes.cast(pl.Float64).to_numpy())
        factors = 1 / np.ma.masked_where(known.ptp(axis=0) == 0, known.std(axis=0))
        means = known.mean(axis=0)
        return cls(attributes.columns, means.filled(0).tolist(), factors.filled(0).tolist())

    def transform(self, attributes: pl.DataFrame) -> np.ndarray:
        """(x - mean) * factor: (n_users, n_attributes). An unknown x counts as the mean."""
        scaled = (attributes[self.names].cast(pl.Float64).to_numpy() - self.means) * self.factors
        return np.nan_to_num(scaled).clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS).astype(np.float32)
