"""From files of posts to shards by user, in memory that does not grow with the corpus."""

import logging
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from doings.corpus.duplicates import drop_duplicates
from doings.corpus.formats.table import given_names
from doings.corpus.screening import Screening
from doings.corpus.sources import list_sources, read_source
from doings.corpus.spill import Spill
from doings.corpus.verdicts import REASONS
from doings.errors import InputError
from doings.funnel import KEPT, account
from doings.io.ahead import ahead
from doings.io.dates import ORDERS
from doings.io.streams import File
from doings.progress import progress
from doings.schemas import POSTS, TIME
from doings.settings.stages import ReadSettings

_FEW_POSTS = 20
_TIMES: dict[str, Any] = dict.fromkeys(ORDERS, TIME)
_PEOPLE = pl.Schema({"row": pl.Int64, "user_id": pl.String, **_TIMES, "profile": pl.String})

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    authors: pl.DataFrame
    """`user_id` and the newest bio as `profile`, for each author of a post that was kept."""
    silent: pl.Series
    """The ids of people who were met, but have no post that was kept."""
    funnel: pl.DataFrame


def build_corpus(
    files: Sequence[Path],
    shards: Sequence[Path],
    settings: ReadSettings,
    *,
    require_columns: bool = True,
) -> Corpus:
    """Write the usable posts of `files` to the Parquet files `shards`, each user's to one.

    A shard is sorted by `user_id` and `created_at`.
    """
    with tempfile.TemporaryDirectory(prefix=".reading-", dir=shards[0].parent) as scratch:
        builder = _Builder(Path(scratch), len(shards), settings, require_columns)
        builder.read(list_sources(files))
        numbers = progress(range(len(shards)), label="Sorting posts", unit="shards")
        authors = [builder.write_shard(number, shards[number]) for number in numbers]
    builder.check_ids()
    people = pl.concat(authors).sort("user_id")
    return Corpus(
        authors=people.filter("has_posts").drop("has_posts"),
        silent=people.filter(has_posts=False)["user_id"],
        funnel=account("corpus", "posts", builder.verdicts),
    )


class _Builder:
    def __init__(
        self, scratch: Path, shards: int, settings: ReadSettings, require_columns: bool
    ) -> None:
        self.settings = settings
        ids: dict[str, Any] = dict.fromkeys(["post_id", "kind", "user_id"], pl.String)
        texts: dict[str, Any] = dict.fromkeys(["text", *settings.kept], pl.String)
        schema = pl.Schema({"row": pl.Int64, **ids, **_TIMES, **texts})
        self.posts = Spill(scratch / "posts", shards, schema)
        self.people = Spill(scratch / "people", shards, _PEOPLE)
        self.verdicts = Counter(dict.fromkeys(REASONS, 0))
        # For each file: its first row, and whether its dates have the month first.
        self.first_rows: list[int] = []
        self.month_first: list[bool] = []
        self.by_id_alone = 0
        self.homes: set[str | None] = set()
        self.unmet = settings.kept | (given_names(settings) if require_columns else {})

    def read(self, sources: Sequence[File]) -> None:
        with progress(label="Reading posts", unit="posts") as bar:
            for number, source in enumerate(sources, 1):
                bar.set_postfix_str(f"file {number} of {len(sources)}", refresh=False)
                screening = Screening(source, self.settings, first_row=self.verdicts.total() + 1)
                for records in ahead(read_source(source, self.settings)):
                    self._note_columns(records, last_file=number == len(sources))
                    posts, people = screening.screen(records)
                    self.posts.add(posts)
                    self.people.add(people)
                    bar.update(records.height)
                self.first_rows.append(screening.first_row)
                self.month_first.append(screening.finish() == "mdy")
                self.verdicts.update(screening.verdicts)
        if not self.verdicts[KEPT]:
            self._report_none_kept(sources[0] if len(sources) == 1 else "the files")
        self._refuse_unmet()

    def write_shard(self, number: int, path: Path) -> pl.DataFrame:
        """Returns its people: `user_id`, `profile` and `has_posts`."""
        read = self._settled(self.posts.take(number))
        posts, by_id_alone = drop_duplicates(
            read.with_columns(numbering=pl.coalesce("kind", "file"))
        )
        self.by_id_alone += by_id_alone
        self.verdicts["duplicate"] += read.height - posts.height
        self.verdicts[KEPT] -= read.height - posts.height
        del read
        kept = (pl.col(name).alias(own) for name, own in self.settings.kept.items())
        posts = posts.select(*POSTS, *kept).sort("user_id", "created_at", maintain_order=True)
        posts.write_parquet(path, compression="snappy", row_group_size=50_000)
        seen = self._settled(self.people.take(number))
        newest = seen.sort(pl.col("profile").is_not_null(), "created_at", "row")
        authors = (
            posts.select(pl.col("user_id").unique(), has_posts=True)
            .join(newest.unique("user_id", keep="last"), on="user_id", how="full", coalesce=True)
            .select("user_id", "profile", pl.col("has_posts").fill_null(False))
        )
        # Slices of strings would keep the whole shard in memory.
        return pl.read_ipc(authors.write_ipc(None).getvalue())

    def check_ids(self) -> None:
        """A few posts are edited. If most seem to be, the ids are those of authors or threads."""
        if self.by_id_alone > max(self.verdicts[KEPT], _FEW_POSTS):
            raise InputError(
                f"{self.by_id_alone} posts have the id of a different post, so the column taken "
                "for `post_id` does not identify posts. Name the right one with `columns`, or "
                "rename that column in the file."
            )

    def _settled(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Apply what could be known only when all was read."""
        file = pl.Series("file", self.first_rows).search_sorted(rows["row"], "right") - 1
        time = pl.when(pl.Series(self.month_first).gather(file)).then("mdy").otherwise("dmy")
        user = pl.col("user_id")
        if len(self.homes) == 1 and (home := next(iter(self.homes))):
            # All comes from one server, so its own users can go by the names that it shows.
            user = user.str.strip_suffix(f"@{home}")
        return rows.with_columns(user, file=file, created_at=time).drop(ORDERS)

    def _note_columns(self, records: pl.DataFrame, *, last_file: bool) -> None:
        self.homes |= set(records["home"].drop_nulls().unique()) if "home" in records else {None}
        self.unmet = {name: own for name, own in self.unmet.items() if name not in records}
        # A table shows all its columns at once, but a platform's records need not.
        if last_file and "kind" not in records:
            self._refuse_unmet()

    def _report_none_kept(self, source: object) -> None:
        """Posts that were rightly dropped still get their funnel. Having none is a mistake."""
        met = +self.verdicts
        counts = ", ".join(f"{count} {reason}" for reason, count in met.items())
        message = f"There is no usable post in {source} ({counts or 'none was found'})."
        if met.keys() <= {"unreadable", "not_a_post", "no_author", "no_text"}:
            raise InputError(f"{message} Check that the path names posts with their authors.")
        log.warning(message)

    def _refuse_unmet(self) -> None:
        for name, own in self.unmet.items():
            setting = "keep_columns" if name in self.settings.kept else "columns"
            raise InputError(
                f"`{setting}` names the column `{own}`, but no file of posts has it. "
                "Correct the name or remove it."
            )
