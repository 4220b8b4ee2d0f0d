"""From posts to the activities that their authors report."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from doings.extraction.clauses.classifier import bundled_classifier
from doings.extraction.clauses.finding import find_clauses
from doings.extraction.infinitive import infinitives
from doings.extraction.matching import Matcher
from doings.extraction.phrases import find_phrases
from doings.extraction.text_buffer import TextBuffer
from doings.extraction.validity.verdicts import OF_CLAUSES, OF_PHRASES
from doings.funnel import KEPT, account, tally
from doings.parts import count_rows, slices
from doings.progress import progress
from doings.schemas import ACTIVITIES, POSTS

# Each batch compiles the patterns anew, so batches are as large as memory comfortably allows.
_BATCH_BYTES = 160 * 2**20
_POSTS_PER_READ = 400_000
_REASON = pl.DataFrame(schema={"reason": pl.String})


class Extractor:
    """Finds the valid phrases of posts, and keeps count of the invalid ones."""

    def __init__(self, queries: pl.DataFrame, extraction: str) -> None:
        self._by_clause = extraction == "clauses"
        self._validity = OF_CLAUSES if self._by_clause else OF_PHRASES
        self._matcher = Matcher(queries["query"])
        self._verdicts = {
            "phrases": Counter(dict.fromkeys(self._validity.reasons, 0)),
            "activities": Counter(no_query=0),
            "matches": Counter(invalid=0),
        }

    def extract(self, posts: pl.DataFrame | pl.LazyFrame, *, invalid: bool = False) -> pl.DataFrame:
        """The valid phrases as ACTIVITIES, in the posts' order. `query` is null if none matches.

        `invalid` adds the others, and a column with the `reason` why they are.
        """
        posts = posts.lazy().select(POSTS.names())
        found = [ACTIVITIES.to_frame()]
        with progress(label="Finding activities", unit="posts", total=count_rows(posts)) as bar:
            for part in slices(posts, _POSTS_PER_READ):
                found += [self._extract(batch, invalid) for batch in _batches(part)]
                bar.update(part.height)
        return pl.concat([*found, _REASON] if invalid else found, how="diagonal")

    def judge(self, texts: pl.Series) -> pl.DataFrame:
        """Every phrase in the texts, valid or not, with its `verdict`, `query` and `position`."""
        buffer = TextBuffer(texts)
        found = (
            find_clauses(buffer, bundled_classifier()) if self._by_clause else find_phrases(buffer)
        )
        judged = self._validity.judge(found, buffer)
        position = buffer.positions(judged["row"].to_numpy(), judged["at"].to_numpy())
        return judged.with_columns(self._matcher.longest(judged), position=position)

    def funnel(self) -> pl.DataFrame:
        """What became of all `phrases`, of the valid ones (`activities`), and of all `matches`."""
        return pl.concat(account(stage, "phrases", each) for stage, each in self._verdicts.items())

    def _extract(self, posts: pl.DataFrame, invalid: bool) -> pl.DataFrame:
        judged = self.judge(posts["text"])
        self._verdicts["phrases"].update(tally(judged["verdict"]))
        queries = judged["query"].filter(judged["verdict"] == KEPT)
        self._verdicts["activities"].update(
            {"no_query": queries.null_count(), KEPT: queries.count()}
        )
        refused = judged["query"].count() - queries.count()
        self._verdicts["matches"].update({"invalid": refused, KEPT: queries.count()})
        shown = judged if invalid else judged.filter(verdict=KEPT)
        phrase = pl.col("head").str.to_lowercase() + pl.col("clause").str.strip_chars_end()
        phrases = (
            posts.select("post_id", "user_id", "created_at")[shown["row"]]
            .hstack(
                shown.select("query", "position", "subject", "form", "confidence", phrase=phrase)
            )
            .with_columns(infinitives(shown["verb"], shown["clause"], one_clause=self._by_clause))
            .select(ACTIVITIES.names())
            .cast(ACTIVITIES)
        )
        return (
            phrases.with_columns(reason=shown["verdict"].replace(KEPT, None))
            if invalid
            else phrases
        )


def _batches(posts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    batch = posts["text"].str.len_bytes().fill_null(0).cast(pl.Int64).cum_sum() // _BATCH_BYTES
    start = 0
    for length in batch.rle().struct.field("len"):
        yield posts.slice(start, length)
        start += length
