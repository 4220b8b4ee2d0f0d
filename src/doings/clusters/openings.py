"""The words that may be quoted: openings of phrases, and keywords, that enough people share."""

from collections.abc import Iterator

import polars as pl

from doings.encoding.embeddings import phrase_ranges

MAX_WORDS = 20
# People do not write a phrase of this length alike by chance: it is one sentence, copied.
COPIED_WORDS = 10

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
    words = pl.col("infinitive").str.extract_all(r"@?\w+(?:['’.:/@-]+\w+)*").list.unique()
    counts: list[pl.DataFrame] = []
    for part in _independent(members):
        written = (
            part.select("cluster", "user_id", word=words)
            .explode("word")
            .filter(~word.is_in(f"{_LEADING_ON} {_EMPTY}".split()))
            .group_by(keys)
            .agg(pl.col("user_id").unique().head(min_users), uses=pl.len())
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
    for within in phrase_ranges(members):
        part = members.filter(within).unique().collect(engine="streaming")
        yield part.sort("user_id").filter(short | pl.col("infinitive").is_first_distinct())


def _openings(rows: pl.DataFrame, min_users: int) -> Iterator[pl.DataFrame]:
    """Lengthen the openings word by word, dropping a phrase once too few people share its own."""
    words = rows["infinitive"].str.extract_all(_WORD).list.head(MAX_WORDS + 1)
    rows = rows.select(
        "cluster",
        row=pl.int_range(pl.len()),
        user=pl.col("user_id").rank("dense"),
        length=words.list.len(),
        opening=pl.lit(""),
    )
    first_words, all_words = (
        words.list.len().cum_sum() - words.list.len(),
        words.explode(empty_as_null=False),
    )
    longest: list[pl.DataFrame] = []
    for at in range(MAX_WORDS):
        rows = rows.filter(pl.col("length") > at)
        word = all_words.gather(first_words.gather(rows["row"]) + at)
        rows = rows.with_columns(opening=pl.col("opening") + word, word=word)
        shared = (
            rows.group_by("opening")
            .agg(pl.first("word"), shared_by=pl.n_unique("user"))
            .filter(pl.col("shared_by") >= min_users)
            .filter(~pl.col("opening").str.contains(_PERSONAL))
            .select("opening", "shared_by", dangles=pl.col("word").str.contains(_DANGLING))
        )
        going_on = rows.join(shared, on="opening")
        found = going_on.filter(~pl.col("dangles") | (pl.col("length") == at + 1))
        found = found.select("row", "cluster", "user", "opening", "shared_by", words=at + 1)
        yield _by_cluster(found, longest=False)
        longest = [pl.concat([found, *longest]).unique("row", keep="first")]
        rows = going_on.select(rows.columns)
        if rows.is_empty():
            break
    yield _by_cluster(longest[0], longest=True)


def _by_cluster(rows: pl.DataFrame, *, longest: bool) -> pl.DataFrame:
    counted = rows.group_by("cluster", "opening").agg(
        pl.first("words", "shared_by"), users=pl.n_unique("user")
    )
    weight = _weight(pl.col("users"), pl.col("shared_by"))
    return counted.select("cluster", "opening", "words", weight=weight, longest=pl.lit(longest))


def _weight(here: pl.Expr, anywhere: pl.Expr) -> pl.Expr:
    """High for words that many of a cluster's users write, and that few write elsewhere."""
    # Rounding keeps ties as ties: Polars divides in two ways, which differ in the last digit.
    return (here.cast(pl.Float64) ** 2 / anywhere).round_sig_figs(9)


def _most_telling(openings: pl.DataFrame, most: int) -> pl.DataFrame:
    ranked = openings.sort("weight", "words", "opening", descending=[True, True, False])
    return ranked.filter(pl.int_range(pl.len()).over("cluster", "longest") < most)
