"""The files inside a zip or a tar, read where they lie."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from doings.errors import InputError
from doings.io.streams import DAMAGE, File, extension

_TARS = {".tar", ".tgz"}


@dataclass(frozen=True)
class Member:
    archive: File
    path: PurePosixPath
    extract: Callable[[], Any]

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def in_tar(self) -> bool:
        """A tar has no index: to reach a member means inflating all that lies before it."""
        return extension(self.archive) in _TARS

    def open(self, mode: str) -> Any:
        return self.extract()

    def __str__(self) -> str:
        return f"{self.archive}/{self.path}"


def is_archive(file: File) -> bool:
    return extension(file) in {".zip", *_TARS}


def members(file: File) -> Iterator[File]:
    """An archive's files, without hidden ones. Any other file is its own only member.

    A tar inside a zip, which is how Yelp ships its data, is opened too.
    """
    if extension(file) in {".7z", ".rar"}:
        raise InputError(f"Of archives, only a zip or a tar can be read. Unpack {file} first.")
    if not is_archive(file):
        yield file
        return
    kind = "tar" if extension(file) in _TARS else "zip"
    try:
        for member in _list_zip(file) if kind == "zip" else _list_tar(file):
            if not member.name.startswith("."):
                yield from members(member) if extension(member) in _TARS else [member]
    except DAMAGE as error:
        raise InputError(
            f"{file} is not a whole {kind} file. Its download may have broken off: fetch it again."
        ) from error


def sibling(file: File, name: str) -> File | None:
    """The file of that name in the same folder, on disk or in an archive."""
    if isinstance(file, Member):
        wanted = f"{file.archive}/{file.path.with_name(name)}"
        return next((each for each in members(file.archive) if str(each) == wanted), None)
    path = Path(str(file)).with_name(name)
    return path if path.exists() else None


def _list_zip(file: Any) -> Iterator[Member]:
    archive = zipfile.ZipFile(file)
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if entry.flag_bits & 1:
            raise InputError(f"{file} has a password. Unpack it first.")
        if not entry.is_dir():
            yield Member(file, PurePosixPath(entry.filename), partial(archive.open, entry))


def _list_tar(file: File) -> Iterator[Member]:
    with file.open("rb") as stream, tarfile.open(fileobj=stream) as tar:
        for entry in filter(tarfile.TarInfo.isfile, tar):
            yield Member(file, PurePosixPath(entry.name), partial(_untar, file, entry))


@contextmanager
def _untar(file: File, entry: tarfile.TarInfo) -> Iterator[Any]:
    with file.open("rb") as stream, tarfile.open(fileobj=stream) as tar:
        yield tar.extractfile(entry)
