"""The files inside Yelp's archives, read where they lie.

Today's download is a zip that holds a gzipped tar. Unpacked, it would take 9 GB.
"""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from doings.errors import InputError
from doings.io.streams import File, extension

_TARS = {".tar", ".tgz"}
_TABLES = {".json", ".jsonl", ".ndjson", ".csv", ".tsv"}
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError)


@dataclass(frozen=True)
class TarMember:
    archive: File
    path: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    def __str__(self) -> str:
        return f"{self.archive}/{self.path}"

    @contextmanager
    def open(self, mode: str = "rb") -> Iterator[Any]:
        with _open_tar(self.archive) as tar:
            yield tar.extractfile(next(entry for entry in tar if entry.name == self.path))


def find_tables(files: Sequence[Path], kind: str, *, setting: str) -> list[File]:
    """Among files and what their archives hold, the tables of `kind`: review or business."""
    tables: list[File] = []
    usual = rf"{kind}(e?s)?\."  # which leaves out Kaggle's yelp_business_hours.csv
    # Unpacked files come before the archive that may still lie beside them.
    for file in sorted(files, key=_is_archive):
        if _is_archive(file) and _named(tables, usual):
            break
        for table in _tables_in(file) if _is_archive(file) else [file]:
            tables.append(table)
            if isinstance(table, TarMember) and _named([table], usual):
                break
    found = _named(tables, usual) or _named(tables, kind)
    if found or len(tables) == 1:
        return found or tables
    held = ", ".join(table.name for table in tables[:10]) or "no JSON or CSV file"
    raise InputError(
        f"`{setting}` leads to no file with `{kind}` in its name (there is {held}). "
        f"Set it to Yelp's {kind} file, or to the archive of the JSON dump."
    )


def _tables_in(archive: File) -> Iterator[File]:
    """Lazy, since a tar has no index: listing all of it would mean inflating all of it."""
    members = _zip_members(archive) if extension(archive) == ".zip" else _tar_members(archive)
    for member in members:
        if member.name.startswith("."):
            continue
        if extension(member) in _TARS and extension(archive) == ".zip":
            yield from _tables_in(member)
        elif extension(member) in _TABLES:
            yield member


def _zip_members(archive: Any) -> list[File]:
    with _plain_damage(archive):
        opened = zipfile.ZipFile(archive)
    return [zipfile.Path(opened, name) for name in opened.namelist()]


def _tar_members(archive: File) -> Iterator[File]:
    with _open_tar(archive) as tar:
        yield from (TarMember(archive, entry.name) for entry in tar if entry.isfile())


def _is_archive(file: File) -> bool:
    return extension(file) in {".zip", *_TARS}


def _named(tables: Sequence[File], pattern: str) -> list[File]:
    return [table for table in tables if re.search(pattern, table.name, re.IGNORECASE)]


@contextmanager
def _open_tar(file: File) -> Iterator[tarfile.TarFile]:
    with _plain_damage(file), file.open("rb") as stream, tarfile.open(fileobj=stream) as tar:
        yield tar


@contextmanager
def _plain_damage(file: File) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{file} is not a whole archive. Its download may have broken off: fetch it again."
        ) from error
