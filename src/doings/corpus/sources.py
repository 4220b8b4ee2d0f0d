"""Which files hold posts, and which reader takes each."""

import logging
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from doings.corpus.formats import json_posts, mastodon_outbox, table, x_archive
from doings.errors import InputError
from doings.io.streams import File, extension, members, open_bytes
from doings.io.tables import is_json
from doings.settings.stages import ReadSettings

_ARCHIVES = (x_archive, mastodon_outbox)
_NOT_DATA = re.compile(
    r"(?i)(?:readme|licen[cs]e)\b.*|.*\.(?:md|pdf|docx?|png|jpe?g|gif|webp|svg|mp[34]|mov)"
)

log = logging.getLogger(__name__)


def list_sources(files: Sequence[Path]) -> list[File]:
    """The files and members of zips that hold posts, without what else an archive brings."""
    found = [source for file in files for source in _unpack(file)]
    if len(found) > 1:
        found = [source for source in found if not _NOT_DATA.fullmatch(source.name)]
    for archive in _ARCHIVES:
        mains = [source for source in found if archive.POSTS_FILE.fullmatch(source.name)]
        for folder in {posixpath.dirname(str(main)) or "." for main in mains}:
            found = [
                source
                for source in found
                if archive.POSTS_FILE.fullmatch(source.name)
                or not archive.COMPANIONS.fullmatch(posixpath.relpath(str(source), folder))
            ]
    return found


def read_source(file: File, settings: ReadSettings) -> Iterator[pl.DataFrame]:
    """The file's posts, as `doings.corpus.formats.base` describes them."""
    with open_bytes(file) as stream:
        if not stream.read(1):
            log.warning("%s is empty.", file)
            return iter(())
    for archive in _ARCHIVES:
        if archive.recognises(file, settings):
            return archive.read(file, settings)
    return (json_posts if is_json(file) else table).read(file, settings)


def _unpack(file: Path) -> Sequence[File]:
    if extension(file) in {".tar", ".tgz", ".7z", ".rar"}:
        raise InputError(f"Of archives, only a zip can be read as it is. Unpack {file} first.")
    return members(file)
