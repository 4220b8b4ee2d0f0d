"""What each of the paper's variants reads. The workflow imports this, so it stays light."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Variant:
    history: str | None
    """`posts` or `activities`."""
    profile: bool
    attributes: bool

    @classmethod
    def named(cls, name: str) -> Self:
        """The letters after the hyphen name what is left out."""
        full, _, less = name.partition("-")
        history = {"full_T": "posts", "full_A": "activities", "full": None}[full]
        return cls(history, profile="p" not in less, attributes="a" not in less)
