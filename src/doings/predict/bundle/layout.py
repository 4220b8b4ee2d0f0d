"""The files of a bundle, and its version."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from doings.errors import InputError

VERSION = 1
MANIFEST = "bundle.json"
QUERIES = "queries.parquet"
ENCODER = "encoder"
CLUSTERS = "clusters.parquet"
MODEL = "semantic.npz"


@dataclass(frozen=True)
class Manifest:
    """The study's settings that also hold for new people, and which model this is."""

    match: str
    min_posts: int
    min_activities: int
    dataset: str
    sha256: str

    def write(self, folder: Path) -> None:
        content = json.dumps({"version": VERSION, **asdict(self)}, indent=2)
        (folder / MANIFEST).write_text(content, encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Also checks that the bundle is of this version, and that no part is missing."""
        remedy = "Name the whole folder results/model of a study, or build that again."
        try:
            content = json.loads((folder / MANIFEST).read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{folder} has no readable {MANIFEST}. {remedy}") from error
        if (version := content.pop("version", None)) != VERSION:
            raise InputError(
                f"{folder} is a model of version {version}, and this doings reads version "
                f"{VERSION}. Use the doings that made it, or build results/model again."
            )
        for part in (QUERIES, ENCODER, CLUSTERS, MODEL):
            if not (folder / part).exists():
                raise InputError(f"{folder} lacks {part}. {remedy}")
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
