"""Finding the longest query that each phrase matches, among tens of thousands."""

import polars as pl

from doings.queries.notation import WILDCARD
from doings.queries.verbs import base_of_past

_START = "\x02"
_OWNERS = ("his", "her", "their", "your")
# What separates words. An apostrophe or a hyphen inside a word does not: "mom's" is not "mom".


class Matcher:
    """Queries, indexed by their first and last literal part so that few are tried on a phrase."""

    def __init__(self, queries: pl.Series) -> None:
        self._forms = _forms(queries)
        self._verbs = self._forms["head"].str.extract("[a-z-]+", 0).unique().implode()
        self._heads = self._forms["head"].unique().sort()
        self._lasts = self._forms["last"].drop_nulls().unique().sort()
        self._gapped_heads = self._forms.drop_nulls("last")["head"].unique().implode()

    def longest(self, verbs: pl.Series, phrases: pl.Series) -> pl.Series:
        """The query of each phrase, or null. Phrases are lower-case and start with a base form."""
        known = verbs.is_in(self._verbs).arg_true()
        rows = pl.DataFrame({"row": known, "words": _words(phrases.gather(known))})
        heads = _occurring(rows, self._heads, "head")
        gapped = heads.filter(pl.col("head").is_in(self._gapped_heads))
        lasts = _occurring(gapped, self._lasts, "last").unique(["row", "head", "last"])
        tried = pl.concat(
            [
                heads.join(self._forms.filter(pl.col("last").is_null()), "head"),
                lasts.join(self._forms, ["head", "last"]),
            ],
            how="diagonal",
        )
        best = _in_order(tried).sort("rank").unique("row", keep="first")
        unmatched = pl.repeat(None, len(phrases), dtype=pl.String, eager=True)
        return unmatched.scatter(best["row"], best["query"]).alias("query")


def _words(phrases: pl.Series) -> pl.Series:
    """A start mark, then each word with one space after it."""
    return (_START + phrases + " ").str.replace_all(
        r" ?['-]*[^\w'@# -][^\w@#]*|['-]+ [^\w@#]*| [ '-][^\w@#]*|--+", " "
    )


def _forms(queries: pl.Series) -> pl.DataFrame:
    """Each way to match a query: its `head`, the later `parts`, and the `last` of those."""
    rows = []
    by_length = sorted(queries, key=lambda query: (-len(query.replace(WILDCARD, "")), query))
    for rank, query in enumerate(by_length):
        _, past, *rest = query.lower().split()
        phrase = " ".join([base_of_past(past) or past, *rest])
        owned = (phrase.replace(f"{WILDCARD}'s", owner) for owner in _OWNERS)
        rows += [(query, rank, form) for form in dict.fromkeys([phrase, *owned])]
    schema = {"query": pl.String, "rank": pl.UInt32, "form": pl.String}
    forms = pl.DataFrame(rows, schema=schema, orient="row")
    parts = _words(forms["form"]).str.split(WILDCARD)
    last = parts.list.slice(1).list.filter(pl.element() != " ").list.last()
    return forms.select(
        "query", "rank", head=parts.list.first(), parts=parts.list.slice(1), last=last
    )


def _occurring(rows: pl.DataFrame, parts: pl.Series, name: str) -> pl.DataFrame:
    """One row for each of the parts that a row's `words` hold."""
    found = pl.col("words").str.extract_many(parts.implode(), overlapping=True)
    return rows.with_columns(found.alias(name)).explode(name).drop_nulls(name)


def _in_order(tried: pl.DataFrame) -> pl.DataFrame:
    """The rows whose later parts follow one another, with something in each gap."""
    tried = tried.select(
        "query", "rank", "row", "parts", left=pl.col("words").str.strip_prefix(pl.col("head"))
    )
    matched = [tried.clear().select("query", "rank", "row")]
    while tried.height:
        is_done = pl.col("parts").list.len() == 0
        matched.append(tried.filter(is_done).select("query", "rank", "row"))
        left = pl.col("left").str.slice(1).str.splitn(pl.col("parts").list.first(), 2).struct[1]
        tried = (
            tried.filter(~is_done)
            .with_columns(left=left, parts=pl.col("parts").list.slice(1))
            .drop_nulls("left")
        )
    return pl.concat(matched)
