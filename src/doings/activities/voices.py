"""Words that are not the author's own: quotations, reposts, reported speech and titles."""

import polars as pl

from doings.activities.context import (
    CLAUSE_START,
    IN_SENTENCE,
    RELATIVE,
    SOMEONE,
    WORD,
    before,
    beyond,
    governs,
    rest,
)
from doings.queries.patterns import any_of, as_typed

_NO_MARK = r'[^"“”«»„]'
_OPENS = r'(?:(?:^|[\s(\[:,;—–>*_-])"(?:[^\s"“”]|$)|(?:^|\s)" $|[“«„])'
_CLOSES = r'(?:[^\s"“”]"|^"|"(?:$|[^a-z0-9])|[”»])'
# An apostrophe inside a word neither opens nor closes a quotation.
_NO_SINGLE_MARK = r"(?:[^'‘’\n]|[a-z]['’][a-z])"
_OPENS_SINGLE = r"(?:^|[\s(:,])['‘]"
_ELIDED = any_of("cause, cuz, cos, coz, til, till, em, bout, twas, tis, n, round, [0-9]+s?")

_SAYS = any_of("""
    said, says, saying, sez, wrote, writes, texted, tweeted, replied, replies, shouted, yelled,
    announced, bragged, brags, boasted""")
_TELLS = rf"(?:told|tells|telling|texted|texts) (?:my |the |his |her )?{WORD}"
_ALLEGES = any_of("""
    claims?, claimed, claiming, alleges?, alleged, insists?, insisted, swears, swore,
    (?:they|people|you|some|doctors) say, rumou?rs?(?: has it| is| going around)?""")
_SPEAKER = rf"(?:(?:my |the )?{RELATIVE}|him|her|them|he|she|they|you|someone|everyone)"


def is_quoted() -> pl.Expr:
    return (
        _in_double_quotes()
        | _in_single_quotes()
        | before(r"(?:^|\n) ?(?:>|&gt;)(?:[^\n._<:][^\n]*)?$|\b(?:rt|mt|qt):? @[^\n]*$")
        | before(rf"(?:(?:^|\n) ?{_SPEAKER}|\b{_SAYS}|\b{_TELLS}): (?:[^.!?\n:]* )?$")
        & ~before(rf"\b(?:i|that|being) {_SAYS}: [^:]*$")
    )


def is_hearsay() -> pl.Expr:
    """Whether someone else says that it was done: "Mum says I ...", "I ..., she said"."""
    reports = rf"(?:{_SAYS}(?: to {WORD})?|{_TELLS}|{_ALLEGES})"
    own = rf"(?:i|i've|we|that|being|enough|nuff|without)(?: (?:just|already|also|have|was))?"
    aside = rf"(?:as|like|what|whatever|when|after) {WORD}(?: {WORD})?"
    return (
        governs(reports) & ~governs(rf"{own} {reports}")
        | before(rf"{CLAUSE_START}{SOMEONE}(?: {_SAYS}| goes|(?:'s| was| is| were| be) (?:all )?like), $")
        & ~before(rf"\b(?:{own}|{aside}) {_SAYS}, $")
        | before(rf"\baccording to (?:my |the )?(?:{RELATIVE}|him|her|them),? $")
        | rest(rf", (?:(?:said|says) {SOMEONE}|(?:he|she|they|my {WORD}) (?:said|says|told me)) ?$")
    )


def is_title() -> pl.Expr:
    """Whether "I" is a numeral, or starts a title inside a sentence: "we sang I Shot the ..."."""
    numbered = r"\b(?:world war|(?-i:Part|Chapter|Act|Volume|Phase|(?:King|Queen|Pope) [A-Z][a-z]+))"
    capitalised = pl.col("opening").str.contains(r"^[A-Z][a-z]+$")
    in_title_case = pl.col("written").str.contains(r"^(?: [a-z]{1,3})* [A-Z][a-z]")
    return before(rf"{numbered} $") | capitalised & in_title_case & before(r" (?-i:[a-z]+) $")


def _in_double_quotes() -> pl.Expr:
    """A mark that is never closed, such as in a cut-off post, reaches to the end of its sentence."""
    is_open = before(rf"{_OPENS}{_NO_MARK}*$")
    closes = rf"{_NO_MARK}*{_CLOSES}"
    is_closed = rest(f"^{closes}") | ~rest('["“”]') & beyond(closes)
    return is_open & (is_closed | before(rf'{_OPENS}[^"“”«».!?…\n]*$'))


def _in_single_quotes() -> pl.Expr:
    is_open = before(rf"{_OPENS_SINGLE}(?:[a-z]{_NO_SINGLE_MARK}*)?$") & ~before(
        rf"{_OPENS_SINGLE}{_ELIDED}\b{_NO_SINGLE_MARK}*$"
    )
    closes = rf"{_NO_SINGLE_MARK}*['’](?:$|[^a-z0-9])"
    return is_open & (rest(f"^{closes}") | beyond(closes))
