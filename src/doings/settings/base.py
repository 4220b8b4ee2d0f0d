"""What all groups of settings share."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Section(BaseModel):
    """A group of settings. The docstring under each field is its documentation."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True
    )

    @classmethod
    def of(cls, settings: object) -> Self:
        """Those of its fields that `settings` has as attributes."""
        return cls(**{key: each for key, each in vars(settings).items() if key in cls.model_fields})


def _as_names(value: Any) -> Any:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return [] if value is None else value


def _as_paths(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else _as_names(value)


Names = Annotated[list[str], BeforeValidator(_as_names)]
Paths = Annotated[list[str], BeforeValidator(_as_paths)]
