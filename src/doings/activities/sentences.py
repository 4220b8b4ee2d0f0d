"""Where a sentence starts and ends, around a given place in it."""

import polars as pl

from doings.queries.patterns import any_of, as_typed

_TITLE = any_of(r"mr, mrs, ms, prof, mt, vs, rev, sgt, capt, lt, approx, feat, e\.g, i\.e")
_SHORTENED = any_of(r"""
    (?:[a-z]\.)+[a-z], etc, jr, sr, inc, co, corp, ltd, ave, blvd, rd, dept, univ, apt, appt, lbs?,
    oz, hrs?, mins?, mi, yrs?, vol, ch, ep, pp, jan, feb, aug, sept?, oct, nov, dec, ph\.d, bros""")
_DOMAIN = any_of(
    "com, org, net, edu, gov, io, co, uk, ca, de, tv, fm, ly, js, html?, pdf, jpg, txt"
)
# "Dr. Lee" goes on, but "on Main St. It was shut" does not. There is no look-ahead, so a name is
# told by its first letters from I, It, He, She, We, The, They, Then, My, And, But, So, Now and You.
_NAME = any_of("""
    [cdefgjklopqruvxz0-9], a[^n], an[^d], b[^u], bu[^t], h[^e], he[a-z], i[^ t'], m[^y], n[^o],
    no[^w], s[^ho], sh[^e], she[a-z], so[a-z], t[^h], th[^eai], w[^e], we[a-z], y[^o]""")
_SMALL = "(?-i:[a-hj-z0-9(]|i[a-su-z])"

# Stops that end no sentence. One that may do so ("at 5 p.m.") needs a small letter or digit next.
_INNER_STOPS = [
    r"(?:https?://|www\.)[^\s]*[^\s.!?,)]",
    rf"\b{_TITLE}\.",
    rf"\b(?:dr|st|ft)\.(?:,| ?{_NAME})",
    rf"(?:\b|[0-9]){_SHORTENED}\.(?:,| ?{_SMALL})",
    r"(?:\b|[0-9])(?:[a-z]\.)+[a-hj-z]\b",
    r" (?-i:(?:[A-Z]\. ?){2,}[A-Z][a-z]{3}|[A-Z][a-z]+ [A-HJ-Z]\. [A-Z][a-z]{3})",
    r"\bno\. ?[0-9]",
    r"[0-9 $]\.[0-9]",
    rf"\.(?-i:{_DOMAIN})\b",
    rf"[.!?]+[\"”)] {_SMALL}",
    r"[\"“][^\"“”\n.!?]{1,40}[.!?] (?:[a-z']+ ){0,3}[a-z']+[\"”]",
]
_INSIDE = r"[^.!?…\n。]"


def to_sentence_end(texts: pl.Series) -> pl.Series:
    """Each text up to its first sentence's closing punctuation, or to the end of its line."""
    return texts.str.extract(as_typed(f"^(?:{'|'.join(_INNER_STOPS)}|{_INSIDE})*"), 0)


def from_sentence_start(texts: pl.Series) -> pl.Series:
    """Each text's last sentence, which is unfinished."""
    inner_stop = rf"\b(?:{_TITLE}|dr|[ap]\.m)\.[ ,][^i]|[0-9]\.[0-9]"
    return texts.str.extract(as_typed(f"(?:{inner_stop}|{_INSIDE})*$"), 0)
