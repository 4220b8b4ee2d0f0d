"""Queries in X's search syntax."""

import re
from collections.abc import Iterable, Sequence

from doings.extraction.queries.notation import literal_parts

MAX_LENGTH = {"recent": 512, "all": 1024}


def searches_for(queries: Iterable[str]) -> set[str]:
    """Queries that differ only in their wildcards share a search."""
    return {search_for(literal_parts(query)) for query in queries}


def search_for(parts: Sequence[str]) -> str:
    """A search for English posts, reposts aside, that hold each literal part of a query.

    Only words are kept, inside quotes, so that no text can become an operator. X ignores the case
    and punctuation that are lost.
    """
    phrases = [" ".join(re.findall(r"\w+(?:'\w+)*", part.lower())) for part in parts]
    return " ".join([*(f'"{phrase}"' for phrase in phrases if phrase), "-is:retweet lang:en"])
