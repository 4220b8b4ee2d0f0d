"""From posts to the activities that their authors report."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from doings.extraction.infinitive import infinitives
from doings.extraction.matching import Matcher
from doings.extraction.phrases import find_phrases
from doings.extraction.text_buffer import TextBuffer
from doings.extraction.validity.verdicts import REASONS, judge
from doings.funnel import KEPT, account, tally
from doings.parts import count_rows
from doings.progress import progress
from doings.schemas import ACTIVITIES, POSTS

# Each batch compiles the patterns anew, so batches are as large as memory comfortably allows.
_BATCH_BYTES = 160 * 2**20
_POSTS_PER_READ = 400_000


class Extractor:
    """Finds the valid phrases of posts, and keeps count of the invalid ones."""

    def __init__(self, queries: pl.DataFrame) -> None:
        self._matcher = Matcher(queries["query"])
        self._verdicts = {stage: Counter[str]() for stage in ("phrases", "activities")}

    def extract(self, posts: pl.DataFrame) -> pl.DataFrame:
        """ACTIVITIES in the order of the posts. `query` is null where none matches."""
        return pl.concat([ACTIVITIES.to_frame(), *map(self._extract, _batches(posts))])

    def extract_scanned(self, posts: pl.LazyFrame) -> pl.DataFrame:
        """The same for a file, which is read a part at a time."""
        count = count_rows(posts)
        found = [ACTIVITIES.to_frame()]
        with progress(label="Finding activities", unit="posts", total=count) as bar:
            for start in range(0, count, _POSTS_PER_READ):
                part = posts.select(POSTS.names()).slice(start, _POSTS_PER_READ).collect()
                found.append(self.extract(part))
                bar.update(part.height)
        return pl.concat(found)

    def judge(self, texts: pl.Series) -> pl.DataFrame:
        """Every "I <past tense>" in the texts, valid or not, with its `verdict` and `query`."""
        buffer = TextBuffer(texts)
        judged = judge(find_phrases(buffer), buffer)
        position = pl.col("pronoun") - buffer.starts[judged["row"].to_numpy()]
        return judged.with_columns(self._matcher.longest(judged), position=position)

    def funnel(self) -> pl.DataFrame:
        """What became of all phrases so far (`phrases`), and of the matched ones (`activities`)."""
        return pl.concat(
            account(stage, "phrases", dict.fromkeys(REASONS, 0) | verdicts)
            for stage, verdicts in self._verdicts.items()
        )

    def _extract(self, posts: pl.DataFrame) -> pl.DataFrame:
        judged = self.judge(posts["text"])
        self._verdicts["phrases"].update(tally(judged["verdict"]))
        self._verdicts["activities"].update(tally(judged.drop_nulls("query")["verdict"]))
        valid = judged.filter(verdict=KEPT)
        phrase = "i" + pl.col("opening").str.to_lowercase() + pl.col("rest").str.strip_chars_end()
        return (
            posts.select("post_id", "user_id", "created_at")[valid["row"]]
            .hstack(valid.select("query", "position", phrase=phrase))
            .with_columns(infinitives(valid["verb"], valid["rest"]))
            .select(ACTIVITIES.names())
            .cast(ACTIVITIES)
        )


def extract_activities(posts: pl.DataFrame, queries: pl.DataFrame) -> pl.DataFrame:
    """Every valid phrase of POSTS as ACTIVITIES. For several frames, keep one `Extractor`."""
    return Extractor(queries).extract(posts)


def _batches(posts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    batch = posts["text"].str.len_bytes().fill_null(0).cast(pl.Int64).cum_sum() // _BATCH_BYTES
    start = 0
    for length in batch.rle().struct.field("len"):
        yield posts.slice(start, length)
        start += length
