"""The settings that say how files of posts and users are read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Self

from doings.schemas import POSTS


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    keep_columns: Sequence[str] = ()
    date_order: str | None = None
    encoding: str = "utf-8"
    require_columns: bool = True
    """Whether it is an error if no file has a name that `columns` gives."""

    @classmethod
    def of(cls, settings: object) -> Self:
        """Those of the options that `settings` has as attributes."""
        names = [option.name for option in fields(cls) if hasattr(settings, option.name)]
        return cls(**{name: getattr(settings, name) for name in names})

    @property
    def kept(self) -> dict[str, str]:
        """The further columns to carry along, under names that no reader's own can clash with."""
        return {f"kept:{name}": name for name in self.keep_columns if name not in POSTS}
