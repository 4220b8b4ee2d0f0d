"""Finding the longest query that each phrase matches, among tens of thousands."""

import polars as pl

from doings.extraction.english.verbs import base_of_past
from doings.extraction.queries.notation import WILDCARD

# Ties a query's first part to the start of a phrase. No `TextBuffer` holds this character.
_START = "\x02"
_OWNERS = ("his", "her", "their", "your")
# What separates words, but for one space. An apostrophe or a hyphen inside a word does not: "mom's"
# is not "mom".
_PUNCTUATION = r" ?['-]*[^\w'@# -][^\w@#]*|['-]+ [^\w@#]*| [ '-][^\w@#]*|--+"
_FORMS = {"query": pl.String, "rank": pl.UInt32, "adverb": pl.String, "form": pl.String}


class Matcher:
    """Queries, indexed by their first and last literal part so that few are tried on a phrase."""

    def __init__(self, queries: pl.Series) -> None:
        forms = _forms(queries)
        self._plain = forms.filter(pl.col("last").is_null())
        self._gapped = forms.drop_nulls("last")
        self._heads = forms["head"].unique()
        self._verbs = self._heads.str.extract("[a-z-]+", 0).unique()

    def longest(self, phrases: pl.DataFrame) -> pl.Series:
        """The query, or null, for each `phrase` with its `verb` and `adverbs`."""
        known = phrases["verb"].is_in(self._verbs.implode()).arg_true()
        rows = phrases.select("phrase", "adverbs")[known]
        rows = rows.select("adverbs", row=known, text=_normalise(rows["phrase"]))
        heads = _find_parts(rows, self._heads, "head")
        gapped = heads.filter(pl.col("head").is_in(self._gapped["head"].implode()))
        lasts = _find_parts(gapped, self._gapped["last"].unique(), "last")
        tried = pl.concat(
            [heads.join(self._plain, "head"), lasts.join(self._gapped, ["head", "last"])],
            how="diagonal",
        ).filter(pl.col("adverbs").str.contains(pl.col("adverb"), literal=True))
        best = _in_order(tried).sort("rank").unique("row", keep="first")
        unmatched = pl.repeat(None, phrases.height, dtype=pl.String, eager=True)
        return unmatched.scatter(best["row"], best["query"]).alias("query")


def _normalise(phrases: pl.Series) -> pl.Series:
    """The start mark, then each word with one space after it."""
    return _START + (phrases + " ").str.replace_all(_PUNCTUATION, " ")


def _forms(queries: pl.Series) -> pl.DataFrame:
    """Each way to match a query: its `head`, the later `parts`, and the `last` of those."""
    rows = []
    by_length = sorted(queries, key=lambda query: (-len(query.replace(WILDCARD, "")), query))
    for rank, query in enumerate(by_length):
        words = query.lower().split()[1:]
        at, verb = next((at, verb) for at, word in enumerate(words) if (verb := base_of_past(word)))
        adverb, phrase = " ".join(words[:at]), " ".join([verb, *words[at + 1 :]])
        owned = (phrase.replace(f"{WILDCARD}'s", owner) for owner in _OWNERS)
        rows += [(query, rank, adverb, form) for form in dict.fromkeys([phrase, *owned])]
    forms = pl.DataFrame(rows, schema=_FORMS, orient="row")
    parts = _normalise(forms["form"]).str.split(WILDCARD)
    later = parts.list.slice(1)
    last = later.list.filter(pl.element() != " ").list.last()
    return forms.select("query", "rank", "adverb", head=parts.list.first(), parts=later, last=last)


def _find_parts(rows: pl.DataFrame, parts: pl.Series, name: str) -> pl.DataFrame:
    """One row for each of the parts that a row's `text` holds."""
    found = pl.col("text").str.extract_many(parts.implode(), overlapping=True)
    return rows.with_columns(found.alias(name)).explode(name).drop_nulls(name)


def _in_order(tried: pl.DataFrame) -> pl.DataFrame:
    """The rows whose later parts follow one another, with something in each gap."""
    kept, parts = ("query", "rank", "row"), pl.col("parts")
    tried = tried.select(*kept, parts, left=pl.col("text").str.strip_prefix(pl.col("head")))
    matched = [tried.clear().select(kept)]
    while tried.height:
        is_done = parts.list.len() == 0
        matched.append(tried.filter(is_done).select(kept))
        left = pl.col("left").str.slice(1).str.splitn(parts.list.first(), 2).struct[1]
        tried = tried.filter(~is_done).with_columns(parts.list.slice(1), left=left)
        tried = tried.drop_nulls("left")
    return pl.concat(matched)
