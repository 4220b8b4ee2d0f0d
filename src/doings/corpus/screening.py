"""One file's records, judged and counted as they stream past."""

import logging
from collections import Counter

import polars as pl
import polars.selectors as cs

from doings.corpus.ids import exact_ids
from doings.corpus.verdicts import failed_checks
from doings.errors import InputError
from doings.funnel import KEPT, first_failed, tally
from doings.io.columns import BROKEN, LINE
from doings.io.dates import ORDERS, DateOrder
from doings.io.missing import is_blank, is_missing
from doings.io.spellings import has_zone
from doings.settings.reading import ReadSettings

MAX_POST_CHARACTERS = 1_000_000

# Dropped for these reasons, a record still shows that its author is a person in the files.
_PERSONAL = ["repost", "removed", "not_english", "no_text"]
_ENOUGH_TO_JUDGE = 100_000

log = logging.getLogger(__name__)


class Screening:
    def __init__(self, file: object, settings: ReadSettings, first_row: int) -> None:
        """`first_row` is the number, in the whole corpus, of the file's first record."""
        self.file, self.settings, self.first_row = file, settings, first_row
        self.verdicts = Counter[str]()
        self._first_broken: int | None = None
        self._order = DateOrder(file, settings.date_order)
        self._dated = 0
        self._unread_dates = Counter[str]()

    def screen(self, records: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The usable posts of a reader's frame, and its people, with the newest bio of each.

        Both have a `row` number, and their time as read in each order of day and month.
        """
        records = self._numbered(records)
        verdicts = records.lazy().select(first_failed(failed_checks(set(records.columns))))
        verdict = verdicts.collect().to_series()
        self.verdicts.update(tally(verdict))
        self._note_broken(records)
        records = records.with_columns(kept=verdict == KEPT, personal=verdict.is_in(_PERSONAL))
        has_bio = pl.col("profile").is_not_null() & ~verdict.is_in(["withdrawn", "unreadable"])
        records = records.filter(pl.col("kept") | pl.col("personal") | has_bio)
        records = records.with_columns(
            *(exact_ids(records[name], source=self.file) for name in ("user_id", "post_id")),
            *self._read_times(records),
        )
        posts = records.filter("kept")
        self._refuse_long(posts)
        if posts["text"].str.contains("\0", literal=True).any():
            # Polars reads the half of an emoji that ends some shortened posts as a null character.
            posts = posts.with_columns(pl.col("text").str.replace_all("\0", "\ufffd", literal=True))
        versions = [
            n for n in ("kind", "original_id", "revision") if n in posts and posts[n].count()
        ]
        columns = ["row", "post_id", "user_id", *ORDERS, "text", *self.settings.kept, *versions]
        return posts.select(columns), _people(records)

    def finish(self) -> str:
        """Report what was wrong with the file, and give the order of its days and months."""
        self._refuse_mostly_unreadable()
        if broken := self.verdicts["unreadable"]:
            log.warning(
                "%s has %d unreadable or cut-off record(s), the first on line %d. "
                "They are left out and counted.",
                *(self.file, broken, self._first_broken),
            )
        if (met := +self.verdicts) and met.keys() <= {"no_author", "no_text"}:
            log.warning("No record of %s has both an author and a text.", self.file)
        order = self._order.settle()
        if 2 * (unread := self._unread_dates[order]) > self._dated:
            raise InputError(
                f"Most values in the `created_at` column of {self.file} are not dates that can be "
                "read. Write them like 2024-03-31 14:05, or name the right column with `columns`."
            )
        if unread:
            log.warning("%d post(s) of %s have an unreadable date, so none.", unread, self.file)
        return order

    def _numbered(self, records: pl.DataFrame) -> pl.DataFrame:
        optional = ["post_id", "created_at", "profile", *self.settings.kept]
        start = self.first_row + self.verdicts.total()
        kept = cs.starts_with("kept:")
        return records.with_columns(
            *(pl.lit(None, pl.String).alias(name) for name in optional if name not in records),
            (kept - cs.nested()).cast(pl.String),
            *(_as_json(name) for name in records.select(kept & cs.nested()).columns),
            row=pl.int_range(start, start + pl.len(), dtype=pl.Int64),
        )

    def _note_broken(self, records: pl.DataFrame) -> None:
        if self._first_broken is None and records[BROKEN].any():
            self._first_broken = records[LINE].filter(records[BROKEN])[0]
        if self.verdicts.total() >= _ENOUGH_TO_JUDGE:
            self._refuse_mostly_unreadable()

    def _refuse_mostly_unreadable(self) -> None:
        if 2 * self.verdicts["unreadable"] > self.verdicts.total():
            raise InputError(
                f"{self.file} is mostly unreadable: {self.verdicts['unreadable']} of "
                f"{self.verdicts.total()} records, the first on line {self._first_broken}. Check "
                "that it is an export of posts, and that text with separators in it is quoted."
            )

    def _refuse_long(self, posts: pl.DataFrame) -> None:
        long = posts.filter(posts["text"].str.len_bytes() > MAX_POST_CHARACTERS)
        long = long.filter(long["text"].str.len_chars() > MAX_POST_CHARACTERS)
        if not long.is_empty():
            raise InputError(
                f"The post on line {long[LINE][0]} of {self.file} is over the limit of "
                f"{MAX_POST_CHARACTERS:,} characters. Remove or shorten it, and check for a "
                "quotation mark left open."
            )

    def _read_times(self, records: pl.DataFrame) -> pl.DataFrame:
        values = records["created_at"]
        times = self._order.read(values)
        self._dated += values.count()
        for order in ORDERS:
            if times[order].null_count() > values.null_count():
                unread = values.filter(times[order].is_null())
                self._unread_dates[order] += int((~is_missing(unread)).sum())
        if self.settings.timezone and "local_clock" in records:
            local = records["local_clock"] & ~has_zone(values)
            return times.select(
                pl.when(local)
                .then(_in_zone(pl.col(order), self.settings.timezone))
                .otherwise(order)
                for order in ORDERS
            )
        return times


def _in_zone(clock: pl.Expr, zone: str) -> pl.Expr:
    """The instant of a local time. One that the clocks skipped is taken an hour later."""
    instants = (
        time.dt.replace_time_zone(zone, ambiguous="earliest", non_existent="null")
        for time in (clock, clock + pl.duration(hours=1))
    )
    return pl.coalesce(instants).dt.convert_time_zone("UTC")


def _as_json(name: str) -> pl.Expr:
    wrapped = pl.struct(v=name).struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
    return pl.when(pl.col(name).is_not_null()).then(wrapped).alias(name)


def _people(records: pl.DataFrame) -> pl.DataFrame:
    bio = pl.when(~is_blank(pl.col("profile"))).then("profile")
    people = (
        records.filter(pl.col("personal") | pl.col("profile").is_not_null())
        .select("row", "user_id", *ORDERS, bio)
        .drop_nulls("user_id")
    )
    if not people["dmy"].equals(people["mdy"]):
        return people
    return people.sort(pl.col("profile").is_not_null(), "dmy", "row").unique("user_id", keep="last")
