"""The small files that lie beside the posts in a personal archive."""

import sys
from collections.abc import Iterator

from doings.corpus.formats.base import Record
from doings.io.archives import sibling
from doings.io.json_documents import read_records
from doings.io.json_lines import first_records
from doings.io.streams import File


def records_beside(file: File, name: str) -> Iterator[Record]:
    """The records of the file `name` in the folder of `file`, if there is one."""
    if other := sibling(file, name):
        for block in read_records(other, "utf-8"):
            yield from first_records(block, sys.maxsize)
