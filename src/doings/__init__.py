"""Learn what people do from what they write."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from doings.errors import InputError

if TYPE_CHECKING:
    from doings.api.extracting import extract
    from doings.api.model import ActivityModel, load_model
    from doings.predict.paper.model import load_network

__all__ = ["ActivityModel", "InputError", "extract", "load_model", "load_network"]

# Each is imported on first use, since a dry run of the workflow needs none of them.
_MODULES = {
    "ActivityModel": "api.model",
    "extract": "api.extracting",
    "load_model": "api.model",
    "load_network": "predict.paper.model",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'doings' has no attribute {name!r}")
    return getattr(import_module(f"doings.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
