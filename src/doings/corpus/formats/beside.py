"""The small files that lie beside the posts in a personal archive."""

import sys
from collections.abc import Iterator
from typing import Any

from doings.corpus.formats.base import Record
from doings.io.json_documents import read_records
from doings.io.json_lines import first_records


def records_beside(file: Any, name: str) -> Iterator[Record]:
    """The records of the file `name` in the folder of `file`, if there is one."""
    if (other := file.parent / name).exists():
        for block in read_records(other, "utf-8"):
            yield from first_records(block, sys.maxsize)
