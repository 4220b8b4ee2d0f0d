"""Where a sentence starts and ends, around a given place in it."""

import polars as pl

from doings.extraction.english.patterns import any_of, as_typed
from doings.extraction.text_buffer import TextBuffer

# How many bytes of its sentence are read at most, before a phrase and after its verb.
LEAD_REACH = 400
PHRASE_REACH = 1000

_TITLE = any_of(r"""
    dr, mr, mrs, ms, prof, st, mt, ft, vs, rev, sgt, capt, lt, gen, gov, sen, approx, feat, e\.g,
    i\.e""")
_SHORTENED = any_of(r"""
    (?:[a-z]\.)+[a-z], etc, jr, sr, inc, co, corp, ltd, ave, blvd, rd, dept, univ, apt, appt, lbs?,
    oz, hrs?, mins?, mi, yrs?, vol, ch, ep, pp, jan, feb, aug, sept?, oct, nov, dec, ph\.d, bros""")
_DOMAIN = any_of("com, org, net, edu, gov, io, co, uk, ca, de, tv, fm, ly, js, html?, pdf, jpg")
_GOES_ON = r"(?-i:[a-z0-9(]|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b|[ECMP][SD]T\b)"

# Stops that end no sentence. One that may do so ("at 5 p.m.") needs a small letter or digit next.
_INNER_STOPS = [
    r"(?:https?://|www\.|pic\.twitter\.)[^\s]*[^\s.!?,)]",
    rf"\b{_TITLE}\.",
    rf"(?:\b|[0-9]){_SHORTENED}\.(?:,| ?{_GOES_ON})",
    r"(?:\b|[0-9])(?:[a-z]\.)+[a-hj-z]\b",
    r" (?-i:(?:[A-HJ-Z]\. ?)+[A-Z][a-z])",
    r"\bno\. ?[0-9]",
    r"[0-9 $]\.[0-9]",
    rf"\.(?-i:{_DOMAIN})\b",
    rf"[.!?]+[\"”)] {_GOES_ON}",
    r"[\"“][^\"“”\n.!?]{1,40}[.!?] (?:[a-z']+ ){0,3}[a-z']+[\"”]",
]
# After these words even such a stop has ended the sentence: "on Main St. It was shut".
_OPENER = any_of("""
    i, it, he, she, we, they,
    (?-i:The|Then|There|This|That|My|And|But|So|Now|You|What|Not|No|Just|After|When|Good|Great)""")
_ENDED = rf"\.[\"”)]? {_OPENER}\b.*"
_INSIDE = r"[^.!?…\n。]"


def with_sentence(phrases: pl.DataFrame, buffer: TextBuffer) -> pl.DataFrame:
    """Add the sentence's `lead` up to the offset `anchor`, and from `after` on what is `written`.

    `rest` is that in lower case, and `end` the offset at which it stops.
    """
    rows, anchors, after = (phrases[name].to_numpy() for name in ("row", "anchor", "after"))
    written = to_sentence_end(buffer.ahead(rows, after, PHRASE_REACH))
    return phrases.with_columns(
        lead=from_sentence_start(buffer.behind(rows, anchors, LEAD_REACH)),
        written=written,
        rest=written.str.to_lowercase(),
        end=after + written.str.len_bytes().to_numpy(),
    )


def to_sentence_end(texts: pl.Series) -> pl.Series:
    """Each text up to its first sentence's closing punctuation, or to the end of its line."""
    sentence = as_typed(f"^(?:{'|'.join(_INNER_STOPS)}|{_INSIDE})*")
    found = texts.str.extract(sentence, 0)
    doubtful = found.str.contains(".", literal=True).arg_true()
    return found.scatter(doubtful, found.gather(doubtful).str.replace(as_typed(_ENDED), ""))


def from_sentence_start(texts: pl.Series) -> pl.Series:
    """Each text's last sentence, which is unfinished."""
    inner_stop = rf"\b(?:{_TITLE}|[ap]\.m)\.[ ,][^i]|[0-9]\.[0-9]"
    return texts.str.extract(as_typed(f"(?:{inner_stop}|{_INSIDE})*$"), 0)
