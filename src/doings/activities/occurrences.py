"""Every "I <past tense>" in a batch of posts, with the text around it.

Posts are not split into sentences. They are cut at the pronoun, and only the sentences that go on
with a past tense are read any further.
"""

import re

import polars as pl

from doings.queries.deeds import ADVERB
from doings.queries.patterns import any_of, as_typed
from doings.queries.verbs import base_of_past

# How many characters are read on either side of the pronoun.
REACH = 1000

_PRONOUN = "i "
_GAP = r"[ \t\xa0,*_()~]+"
_WORD = r"[a-z]+(?:-[a-z]+)*"
_OPENING = as_typed(
    rf"^[ \t\xa0,*_(]*(?:(?:{ADVERB}|like,|uh+|um+){_GAP})*{_WORD}(?:['’][a-z]+|[0-9\p{{L}}]*)"
)

_TITLE = any_of(r"mr, mrs, ms, prof, mt, vs, rev, sgt, capt, lt, approx, feat, e\.g, i\.e")
_SHORTENED = any_of(r"""
    (?:[a-z]\.)+[a-z], etc, jr, sr, inc, co, corp, ltd, ave, blvd, rd, dept, univ, apt, appt, lbs?, oz,
    hrs?, mins?, mi, yrs?, vol, ch, ep, pp, jan, feb, aug, sept?, oct, nov, dec, ph\.d, bros""")
_DOMAIN = any_of(
    "com, org, net, edu, gov, io, co, uk, ca, de, tv, fm, ly, js, html?, pdf, jpg, txt"
)
# "Dr. Lee" goes on, but "on Main St. It was shut" does not. There is no look-ahead, so a name is
# told from the usual first words of a sentence by its first letters.
_NAME = any_of("""
    [cdefgjklopqruvxz0-9], a[^n], an[^d], b[^u], bu[^t], h[^e], he[a-z], i[^ t'’], m[^y], n[^o],
    no[^w], s[^ho], sh[^e], she[a-z], so[a-z], t[^h], th[^eai], w[^e], we[a-z], y[^o]""")
# Stops that end no sentence. One that may do so ("at 5 p.m.") needs a small letter or digit next.
_INNER_STOP = "|".join(
    [
        r"(?:https?://|www\.)[^\s]*[^\s.!?,)]",
        rf"\b{_TITLE}\.",
        rf"\b(?:dr|st|ft)\.(?:,| ?{_NAME})",
        rf"(?:\b|[0-9]){_SHORTENED}\.(?:,| ?(?-i:[a-z0-9(]))",
        r"(?:\b|[0-9])(?:[a-z]\.)+[a-z]\b",
        r" (?-i:(?:[A-HJ-Z]\. ?)+[A-Z][a-z])",
        r"\bno\. ?[0-9]",
        r"\.[0-9]",
        rf"\.(?-i:{_DOMAIN})\b",
        r"[.!?]+[\"”)] (?-i:[a-hj-z])",
    ]
)
_SENTENCE = as_typed(rf"^(?:{_INNER_STOP}|[^.!?…\n\r。])*")


def find_occurrences(texts: pl.Series) -> pl.DataFrame:
    """One row for each "I <past tense>".

    `row` and `position` say in which text it is and at which character. The text reads `before`,
    "I", `adverbs`, `past`, `rest`, and from the sentence's end `beyond`. `verb` is the base form of
    `past`. `before` and `beyond` keep their letter case.
    """
    found = _pronouns(texts)
    found = found.join(_read_openings(found["opening"].unique()), "opening", maintain_order="left")
    text, position = pl.lit(texts).gather("row"), pl.col("position")
    start = (position - REACH).clip(0)
    after = position + len(_PRONOUN) + pl.col("opening").str.len_chars()
    return (
        found.with_columns(
            before=text.str.slice(start, position - start), beyond=text.str.slice(after, REACH)
        )
        .with_columns(written=pl.col("beyond").str.extract(_SENTENCE, 0))
        .with_columns(
            pl.col("beyond").str.strip_prefix(pl.col("written")),
            rest=pl.col("written").str.to_lowercase(),
        )
    )


def _pronouns(texts: pl.Series) -> pl.DataFrame:
    """Where "I" stands alone, and its `opening`: the words from there to the first non-adverb."""
    spellings = ["I ", "I\xa0", "i\xa0", "I\t", "I,"]
    piece = pl.col("piece")
    length = piece.str.len_chars().cast(pl.Int64) + len(_PRONOUN)
    is_first = pl.col("row").ne_missing(pl.col("row").shift())
    start = length.cum_sum() - length
    previous = piece.shift()
    ends_a_word = previous.str.contains(r"(?:[\p{L}\p{N}@#/]|\p{L}['’_])$")
    return (
        texts.str.replace_many(spellings, [_PRONOUN])
        .str.split(_PRONOUN)
        .to_frame("piece")
        .with_row_index("row")
        .explode("piece")
        .with_columns(position=start - pl.when(is_first).then(start).forward_fill() - len(_PRONOUN))
        .filter(~is_first & ~ends_a_word)
        .select("row", "position", opening=piece.str.extract(_OPENING, 0))
        .drop_nulls()
    )


def _read_openings(openings: pl.Series) -> pl.DataFrame:
    """The openings that end in a past tense."""
    rows = []
    for opening in openings:
        *adverbs, past = re.findall(r"[^\W_]+(?:['’*-]+[^\W_]+)*", opening.lower())
        if past.isascii() and past.replace("-", "").isalpha() and (verb := base_of_past(past)):
            rows.append((opening, " ".join(adverbs), past, verb))
    schema = dict.fromkeys(("opening", "adverbs", "past", "verb"), pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")
