"""Turning a setting's paths into files, without opening them."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from doings.errors import InputError


def find_files(given: str | Sequence[str], *, setting: str) -> list[Path]:
    """The files that a file, folder or glob names, or a list of them. Each comes once, in order."""
    patterns = [given] if isinstance(given, str) else given
    found: dict[Path, Path] = {}
    for pattern in patterns:
        files = [file for match in _matches(pattern) for file in _files_in(match)]
        if not files:
            raise InputError(
                f"`{setting}` names {pattern}, but there is no file there. "
                f"Correct the path; a relative one starts at {Path.cwd()}."
            )
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _matches(pattern: str) -> list[Path]:
    path = Path(pattern).expanduser()
    if os.path.exists(path):  # noqa: PTH110 (a name may be too long to ask about)
        return [path]
    return sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(map(_is_litter, file.relative_to(path).parts))
    ]


def _is_litter(name: str) -> bool:
    """What file managers, office programs and Spark leave beside data."""
    return name.startswith((".", "~$")) or name in {"__MACOSX", "_SUCCESS", "Thumbs.db"}
