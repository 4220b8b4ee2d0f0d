"""Which search hits report a real deed."""

from collections.abc import Sequence

import polars as pl

from doings.corpus.collect.ledger import Reply
from doings.corpus.formats.x_v2 import whole_texts
from doings.extraction.extractor import Extractor
from doings.schemas import POSTS


class HitFilter:
    def __init__(self, queries: pl.DataFrame) -> None:
        self._extractor = Extractor(queries)

    def valid_authors(self, pages: Sequence[Reply]) -> list[str]:
        """The authors of the valid matches in pages of search results."""
        hits = [post for page in pages for post in page.get("data") or ()]
        rows = [
            (hit["id"], hit["author_id"], None, text)
            for hit, text in zip(hits, whole_texts(hits), strict=True)
        ]
        activities = self._extractor.extract(pl.DataFrame(rows, schema=POSTS, orient="row"))
        return activities.drop_nulls("query")["user_id"].to_list()
