"""Deeds that were dreamt, imagined or made up."""

import polars as pl

from doings.activities.context import (
    CLAUSE_END,
    CLAUSE_START,
    IN_CLAUSE,
    IN_SENTENCE,
    THEN_I,
    WORD,
    before,
    beyond,
    governs,
    rest,
)
from doings.queries.patterns import any_of

_DREAM = "(?:(?:day)?dreams?|nightmares?)"
_WHEN = "(?: (?:last night|the other night|yesterday|today|this morning|again|once))?"
_A_DREAM = rf"\b(?:a|an|this|that|the|another|my|one|some) (?:{WORD},? ){{0,3}}{_DREAM}{_WHEN}"
_DREAMT = rf"\b(?:day)?dream(?:t|ed|ing|pt){_WHEN}"
_SUBJECT = "(?:(?:that|i|we|you|he|she|they|my|it|there|me)\\b|$)"
# From here on the sentence tells what happened in the dream.
_INTO_A_DREAM = any_of(rf"""
    {_DREAMT},? {_SUBJECT}, \b(?:had|have|having)(?: {WORD}){{0,4}} {_DREAM}{_WHEN}(?: {_SUBJECT}|:),
    \b{_DREAM}{_WHEN} (?:where|in which|and in it), \bin {_A_DREAM},? {_SUBJECT},
    (?:^|[.!?\n]) ?(?:{WORD} ){{0,3}}{_DREAM}{_WHEN}:""")
_WAKING = any_of("woke, wake, waking, awoke, awake, woken, alarm, real life, reality, irl")
_BY_DAY = any_of("today, this morning, anyways?, actually, afterwards, later, so, but")


def is_dreamt() -> pl.Expr:
    """A dream lasts until its teller wakes up or turns to something else."""
    left = rf"(?:\b(?:{_WAKING}|{_BY_DAY})\b|;)"
    in_sentence = before(rf"{_INTO_A_DREAM}{IN_SENTENCE}*$") & ~before(
        rf"(?:{_DREAMT}|{_DREAM}){IN_SENTENCE}*{left}{IN_SENTENCE}*$"
    )
    announced = rf"\bhad {_A_DREAM}[.!…:]+\s*"
    in_next_sentence = (
        before(rf"{announced}(?:in it,? )?$") & ~rest(rf"\b(?:{_WAKING}|{_BY_DAY}|to calm|after)\b")
        | before(rf"\b{_DREAM}{IN_SENTENCE}*[.!…,] in it,? $")
    )
    until_waking = (
        before(rf"(?:{announced}|{_INTO_A_DREAM})[^\n]*$")
        & ~before(rf"(?:{_DREAMT}|{_DREAM})[^\n]*\b(?:{_WAKING}|anyways?)\b[^\n]*$")
        & (rest(r"\bi woke up\b") | beyond(r"[^\n]*\bi woke up\b"))
    )
    was_a_dream = rf"(?:it|that) was (?:all |just |only )*a {_DREAM}{CLAUSE_END}"
    revealed = (
        rest(rf"\bin (?:my|a) {_DREAM}{_WHEN}{CLAUSE_END}|\b(?:but|realized|realised) {was_a_dream}")
        | beyond(rf"[^a-z0-9]*(?:in my {_DREAM}{CLAUSE_END}|(?:{WORD},? ){{0,6}}(?:it|that) was (?:all|just|only) (?:just )?a dream)")
        | (
            beyond(rf"[^a-z0-9]*(?:and |but )?then i woke up{CLAUSE_END}")
            | rest(rf"\b(?:and|but|,) ?then i woke up{CLAUSE_END}")
        )
        & ~(pl.col("verb") + pl.col("rest")).str.contains("sleep|nap|bed|doze|pass out|lie down")
    )
    return in_sentence | in_next_sentence | until_waking | revealed & (pl.col("verb") != "wake")


def is_pretended() -> pl.Expr:
    pretends = any_of(rf"""
        pretend(?:s|ed|ing)?(?: to {WORD})?(?: like)?, imagin(?:e|es|ed|ing), fantasi[sz](?:e|ed|ing),
        hallucinated, make believe, made believe, let(?:'s| us) (?:say|suppose|assume), faked,
        (?:lie|lied|lying)(?: to (?:my )?{WORD})?(?: (?:and|by))? (?:that|say|said|saying|told (?:my )?{WORD}),
        jok(?:ed|ing) that, (?:story|excuse|fantasy|scenario|world|universe|timeline) (?:where|in which)""")
    commands = rf"{CLAUSE_START}(?:just |please )?(?:say|suppose|tell (?:them|him|her|everyone))"
    elsewhere = any_of(r"""
        in (?:an?|another|some) (?:perfect|ideal|parallel|alternate|alternative|other) [a-z]+,
        in another (?:life|universe|world), in my (?:head|mind|imagination|fantasy), in theory,
        if any ?(?:one|body) asks, hypothetically(?: speaking)?""")
    return (
        governs(pretends)
        | before(rf"{commands}{THEN_I}|\b{elsewhere},? $")
        | before(rf"\b(?:pretend(?:ed|ing)?|imagine) (?:that )?(?:i|we) {IN_CLAUSE}* and (?:then )?$")
        | rest(rf"^{IN_CLAUSE}*[ (,]+in (?:my (?:head|mind|imagination)|spirit|theory){CLAUSE_END}")
    )
