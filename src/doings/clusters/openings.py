"""The words that may be quoted: openings of phrases, and keywords, that enough people share."""

from collections.abc import Iterator

import polars as pl

from doings.encoding.embeddings import PART_ROWS, count_rows, phrase_ranges

MAX_WORDS = 20

# A word with whatever precedes it, so that the first few of them spell the start of the phrase.
_WORD = r"\W*\w+(?:['’.,:/@-]+\w+)*"
# However many people wrote an address, a handle or a telephone number, it is not quoted.
_PERSONAL = r"@|://|\w\.[a-z]{2,}|(?:^|\W)u/|\d(?:\W{0,2}\d){4}"
_LEADING_ON = """a an the one's his her their our your its my some any another every no to of for
    with at from into onto about by as than and or but so because if when while that which who i
    i'm i've he she we they is was were are be very really just this these those in on"""
_EMPTY = """it it's me him them us you oneself one there here then now not do did have had has
    will would could can am been get got go went all up out off down over back too also again what
    how more much lot thing things don't didn't like after before until last first few"""


def shared_openings(members: pl.LazyFrame, *, min_users: int, most: int) -> pl.DataFrame:
    """Each cluster's most telling openings that `min_users` people share, in whichever clusters.

    `members` has `user_id`, `infinitive` and `cluster`. The result has `cluster`, `opening`,
    `words`, its `users` in the cluster, `weight`, and whether it is the `longest` shared opening of
    some phrase. A cluster keeps up to `most` openings of either kind.
    """
    best = []
    for within in phrase_ranges(members):
        part = members.filter(within).unique().collect(engine="streaming")
        best += [_most_telling(found, most) for found in _openings(part, min_users)]
    return _most_telling(pl.concat(best), most)


def usage(members: pl.LazyFrame, *, min_users: int, most: int) -> pl.DataFrame:
    """Each `cluster` with its `users`, and the `keywords` that `min_users` of them wrote in it."""
    parts = max(1, -(-3 * count_rows(members) // PART_ROWS))
    people = pl.DataFrame(schema={"cluster": pl.Int32, "users": pl.UInt32})
    words = people.with_columns(word=pl.lit(""))
    for part in range(parts):
        # A user is in one part, so that the parts' counts of users add up.
        rows = members.filter(pl.col("user_id").hash() % parts == part).collect(engine="streaming")
        people = _count_users(people, rows, "cluster")
        written = rows.select("user_id", "cluster", word=_plain_words()).explode("word")
        words = _count_users(words, written.drop_nulls(), "cluster", "word")

    word = pl.col("word")
    keywords = (
        words.with_columns(weight=_weight(pl.col("users").sum().over("word")))
        .filter(pl.col("users") >= min_users, word.str.contains(r"^\p{L}[\p{L}'-]+$"))
        .filter(~word.is_in(f"{_LEADING_ON} {_EMPTY}".split()))
        .sort("weight", "word", descending=[True, False])
        .group_by("cluster")
        .agg(keywords=word.head(most))
    )
    return people.join(keywords, on="cluster", how="left").with_columns(
        pl.col("keywords").fill_null([])
    )


def _openings(rows: pl.DataFrame, min_users: int) -> Iterator[pl.DataFrame]:
    """Lengthen the openings word by word, dropping a phrase once too few people share its own."""
    opening, ahead = pl.col("opening"), pl.col("ahead")
    rows = rows.select(
        "cluster",
        user=pl.col("user_id").rank("dense"),
        ahead=pl.col("infinitive").str.extract_all(_WORD).list.head(MAX_WORDS + 1),
        opening=pl.lit(""),
        quoted=pl.lit(None, pl.String),
        quoted_by=pl.lit(0, pl.UInt32),
    )
    ended = []
    for at in range(MAX_WORDS):
        word = ahead.list.get(at, null_on_oob=True)
        rows = rows.with_columns(opening=opening + word)
        rows = rows.with_columns(shared_by=pl.col("user").n_unique().over("opening"))
        goes_on = (pl.col("shared_by") >= min_users) & ~opening.str.contains(_PERSONAL)
        goes_on = rows.select(goes_on.fill_null(False)).to_series()
        ended.append(rows.filter(~goes_on).drop("ahead"))
        rows = rows.filter(goes_on)

        dangles = word.str.extract(r"\w.*", 0).is_in(_LEADING_ON.split())
        reads_well = ~dangles | (ahead.list.len() == at + 1)
        rows = rows.with_columns(
            quoted=pl.when(reads_well).then(opening).otherwise("quoted"),
            quoted_by=pl.when(reads_well).then("shared_by").otherwise("quoted_by"),
        )
        yield _by_cluster(rows.filter(reads_well), longest=False)
        if rows.is_empty():
            break
    yield _by_cluster(pl.concat([*ended, rows.drop("ahead")]).drop_nulls("quoted"), longest=True)


def _by_cluster(rows: pl.DataFrame, *, longest: bool) -> pl.DataFrame:
    return (
        rows.group_by("cluster", "quoted_by", opening="quoted")
        .agg(users=pl.n_unique("user"))
        .select(
            "cluster",
            "opening",
            "users",
            words=pl.col("opening").str.count_matches(_WORD),
            weight=_weight(pl.col("quoted_by")),
            longest=pl.lit(longest),
        )
    )


def _weight(users_anywhere: pl.Expr) -> pl.Expr:
    """High for words that many of a cluster's users write, and that few write elsewhere."""
    return pl.col("users").cast(pl.Float64) ** 2 / users_anywhere


def _most_telling(openings: pl.DataFrame, most: int) -> pl.DataFrame:
    ranked = openings.sort("weight", "words", "opening", descending=[True, True, False])
    return ranked.filter(pl.int_range(pl.len()).over("cluster", "longest") < most)


def _plain_words() -> pl.Expr:
    # Digits, dots and the like stay in their word, so that no piece of an address passes as one.
    return pl.col("infinitive").str.extract_all(r"@?\w+(?:['’.:/@-]+\w+)*")


def _count_users(so_far: pl.DataFrame, rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    counted = rows.group_by(keys).agg(users=pl.n_unique("user_id"))
    return pl.concat([counted, so_far.select(counted.columns)]).group_by(keys).agg(pl.sum("users"))
