"""The words that may be quoted: openings of phrases, and keywords, that enough people share."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from doings.clusters.words import WORD
from doings.parts import ranges

MAX_WORDS = 20
# People do not write a phrase of this length alike by chance: it is one sentence, copied.
COPIED_WORDS = 10

_SHARED = pl.Schema(
    {"number": pl.UInt32, "opening": pl.String, "shared_by": pl.UInt32, "words": pl.Int32}
)
# A word with whatever precedes it, so that the first few of them spell the start of the phrase.
_WORD = r"\W*\w+(?:['’.,:/@-]+\w+)*"
# However many people wrote an address, a handle or a telephone number, it is not quoted.
_PERSONAL = r"@|://|\w\.[a-z]{2,}|(?:^|\W)u/|\d(?:\W{0,2}\d){4}"
_LEADING_ON = """a an the one's his her their our your its my some any another every no to of for
    with at from into onto about by as than and or but so because if when while that which who i
    i'm i've he she we they is was were are be very really just this these those in on"""
_DANGLING = rf"^\W*(?:{'|'.join(_LEADING_ON.split())})$"
_EMPTY = """it it's me him them us you oneself one there here then now not do did have had has
    will would could can am been get got go went all up out off down over back too also again what
    how more much lot thing things don't didn't like after before until last first few"""


def shared_openings(members: pl.LazyFrame, *, min_users: int, most: int) -> pl.DataFrame:
    """Each cluster's most telling openings that `min_users` people share, in whichever clusters.

    `members` has `user_id`, `infinitive` and `cluster`. The result has `cluster`, `opening`,
    `words`, `weight`, and whether it is the `longest` shared opening of
    some phrase. A cluster keeps up to `most` openings of either kind.
    """
    found = (each for part in _independent(members) for each in _openings(part, min_users))
    return _most_telling(pl.concat(_most_telling(each, most) for each in found), most)


def shared_keywords(members: pl.LazyFrame, *, min_users: int, most: int) -> pl.DataFrame:
    """Each `cluster` with a list of its most telling `keywords` that `min_users` wrote in it."""
    word, keys = pl.col("word"), ("cluster", "word")
    enough_people = pl.col("user_id").explode().unique().head(min_users)
    # Digits, dots and the like stay in their word, so that no piece of an address passes as one.
    words = pl.col("infinitive").str.extract_all(f"@?{WORD.pattern}").list.unique()
    counts: list[pl.DataFrame] = []
    for part in _independent(members):
        written = (
            part.group_by("cluster", "infinitive")
            .agg(pl.col("user_id").head(min_users), uses=pl.len())
            .select("cluster", "user_id", "uses", word=words)
            .explode("word")
            .filter(~word.is_in(f"{_LEADING_ON} {_EMPTY}".split()))
            .select(*keys, "user_id", "uses")
        )
        counts = [pl.concat([*counts, written]).group_by(keys).agg(enough_people, pl.sum("uses"))]
    return (
        counts[0]
        .with_columns(weight=_weight(pl.col("uses"), pl.sum("uses").over("word")))
        .filter(pl.col("user_id").list.len() >= min_users, word.str.contains(r"^\p{L}[\p{L}'-]+$"))
        .sort("weight", "word", descending=[True, False])
        .group_by("cluster")
        .agg(keywords=word.head(most))
    )


def _independent(members: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    """Each person's distinct phrases, in parts. All copies of a long one count as one person's."""
    short = pl.col("infinitive").str.count_matches(" ", literal=True) < COPIED_WORDS - 1
    # No verb is shorter than two letters, so phrases with the same first word stay together.
    for within in ranges(members, "infinitive", prefix=2):
        part = members.filter(within).unique().collect(engine="streaming")
        yield part.sort("user_id").filter(short | pl.col("infinitive").is_first_distinct())


def _openings(rows: pl.DataFrame, min_users: int) -> Iterator[pl.DataFrame]:
    """Lengthen the openings word by word, dropping a phrase once too few people share its own.

    To save memory, a row has only its opening's `number` in the table of the shared ones.
    """
    rows, words = _in_words(rows)
    authors, longest = rows.select("cluster", "user"), np.zeros(len(rows), np.uint32)
    known = pl.DataFrame([(0, "", 0, 0)], schema=_SHARED, orient="row")
    for at in range(MAX_WORDS):
        rows = rows.filter(pl.col("length") > at).rename({"number": "before"})
        rows = rows.with_columns(word=words.gather(rows["first_word"] + at))
        shared = _count_users(rows, "before", "word").filter(pl.col("users") >= min_users)
        shared = (
            shared.with_columns(opening=known["opening"].gather(shared["before"]) + shared["word"])
            .filter(~pl.col("opening").str.contains(_PERSONAL))
            .with_columns(shared_by="users", words=at + 1)
            .with_row_index("number", len(known))
        )
        known = pl.concat([known, shared.select(*_SHARED).cast(_SHARED)])
        steps = shared.select(
            "before", "word", "number", pl.col("word").str.contains(_DANGLING).alias("dangles")
        )
        rows = rows.join(steps, on=["before", "word"]).drop("before", "word")
        found = rows.filter(~pl.col("dangles") | (pl.col("length") == at + 1))
        longest[found["row"].to_numpy()] = found["number"].to_numpy()
        yield _by_cluster(found, known, longest=False)
        rows = rows.drop("dangles")
        if rows.is_empty():
            break
    yield _by_cluster(authors.with_columns(number=longest).filter(longest > 0), known, longest=True)


def _in_words(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The rows as numbers, and the words of the distinct phrases, end to end."""
    phrases = rows["infinitive"].unique()
    words = phrases.str.extract_all(_WORD).list.head(MAX_WORDS + 1)
    lengths = words.list.len()
    places = phrases.to_frame().with_columns(first_word=lengths.cum_sum() - lengths, length=lengths)
    numbered = rows.join(places, on="infinitive").select(
        *("cluster", "first_word", "length"),
        user=pl.col("user_id").rank("dense"),
        number=pl.lit(0, pl.UInt32),
    )
    return numbered.with_row_index("row"), words.explode(empty_as_null=False)


def _count_users(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    return rows.select(*keys, "user").unique().group_by(keys).len("users")


def _by_cluster(rows: pl.DataFrame, known: pl.DataFrame, *, longest: bool) -> pl.DataFrame:
    counted = _count_users(rows, "cluster", "number").join(known, on="number")
    # Examples should set a cluster apart, while a name should be true of much of it.
    weight = _weight(pl.col("users"), pl.col("shared_by") if longest else pl.col("users"))
    return counted.select("cluster", "opening", "words", weight=weight, longest=pl.lit(longest))


def _weight(here: pl.Expr, anywhere: pl.Expr) -> pl.Expr:
    """High for words that many of a cluster's users write, and that few write elsewhere."""
    # Rounding keeps ties as ties: Polars divides in two ways, which differ in the last digit.
    return (here.cast(pl.Float64) ** 2 / anywhere).round_sig_figs(9)


def _most_telling(openings: pl.DataFrame, most: int) -> pl.DataFrame:
    ranked = openings.sort("weight", "words", "opening", descending=[True, False, False])
    return ranked.filter(pl.int_range(pl.len()).over("cluster", "longest") < most)
