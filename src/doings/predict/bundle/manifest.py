"""A bundle's manifest. The workflow reads this, so it imports nothing heavy."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from doings.errors import InputError
from doings.io.versions import check_version

VERSION = 2
MANIFEST = "bundle.json"
SETTINGS = ("extraction", "match", "min_posts", "min_activities")
REMEDY = "Name the whole folder of a saved model, such as a study's results/model."


@dataclass(frozen=True)
class Manifest:
    """The settings that also hold for new people. The defaults are what version 1 implies."""

    match: str
    min_posts: int
    min_activities: int
    dataset: str
    sha256: str = ""
    """Of the saved predictor, or else of the clusters."""
    extraction: str = "paper"
    no_predictor: str | None = None
    """Why the data allowed none."""

    @classmethod
    def of(cls, settings: Any, *, dataset: str, no_predictor: str | None) -> Self:
        stored = {key: getattr(settings, key) for key in SETTINGS}
        return cls(**stored, dataset=dataset, no_predictor=no_predictor)

    def save(self, folder: Path) -> None:
        content = json.dumps({"version": VERSION, **asdict(self)}, indent=2)
        (folder / MANIFEST).write_text(content, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            content = json.loads((folder / MANIFEST).read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{folder} has no readable {MANIFEST}. {REMEDY}") from error
        check_version(content.pop("version", None), latest=VERSION, source=folder)
        return cls(**content)


def is_of_study(folder: Path) -> bool:
    """Whether the folder holds a model of real data, in whatever version."""
    manifest = folder / MANIFEST
    return manifest.exists() and '"dataset": "study"' in manifest.read_text(encoding="utf-8")


def was_swapped(folder: Path, used: Path) -> bool:
    """Whether an older bundle has taken the place of the one whose manifest `used` is a copy of."""
    manifest = folder / MANIFEST
    if not (manifest.exists() and used.exists()):
        return False
    is_older = manifest.stat().st_mtime <= used.stat().st_mtime
    return is_older and manifest.read_bytes() != used.read_bytes()
