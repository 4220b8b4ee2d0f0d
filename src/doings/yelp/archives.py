"""Finding Yelp's tables among files and archives, which would take 9 GB to unpack."""

import re
from collections.abc import Sequence
from pathlib import Path

from doings.errors import InputError
from doings.io.archives import Member, is_archive, members
from doings.io.streams import File, extension
from doings.io.tables import JSON

_TABLES = {*JSON, ".csv", ".tsv"}


def find_tables(files: Sequence[Path], kind: str, *, setting: str) -> list[File]:
    """Among files and what their archives hold, the tables of `kind`: review or business."""
    tables: list[File] = [file for file in files if not is_archive(file)]
    usual = rf"{kind}(e?s)?\."  # which leaves out Kaggle's yelp_business_hours.csv
    # Unpacked files come before the archive that may still lie beside them.
    for archive in filter(is_archive, files):
        if _named(tables, usual):
            break
        for member in members(archive):
            if extension(member) in _TABLES:
                tables.append(member)
                if isinstance(member, Member) and member.in_tar and _named([member], usual):
                    break
    found = _named(tables, usual) or _named(tables, kind)
    if found or len(tables) == 1:
        return found or tables
    held = ", ".join(table.name for table in tables[:10]) or "no JSON or CSV file"
    raise InputError(
        f"`{setting}` leads to no file with `{kind}` in its name (there is {held}). "
        f"Set it to Yelp's {kind} file, or to the archive of the JSON dump."
    )


def _named(tables: Sequence[File], pattern: str) -> list[File]:
    return [table for table in tables if re.search(pattern, table.name, re.IGNORECASE)]
