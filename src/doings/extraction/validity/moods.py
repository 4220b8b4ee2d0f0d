"""Clauses that state no fact: wishes, conditions, questions, plans and routines."""

import polars as pl

from doings.extraction.english.patterns import any_of, as_typed
from doings.extraction.english.word_lists import HABITUAL
from doings.extraction.validity.cues import Cue, adverbs, lead, rest, then, where
from doings.extraction.validity.grammar import (
    AND_I,
    CLAUSE_END,
    CLAUSE_START,
    IN_CLAUSE,
    SAY,
    WORD,
    governs,
)

_WOULD = r"\b(?:would(?:n't|a|'ve)?|could(?:a|'ve)?|might|(?:she|we)[']d|(?:i|you|he|they|it)'d)\b"
_WILL = any_of("will, won't, [a-z]+[']ll, ill, gonna, going to, shall, can't wait")
# "Cut", "put" and "read" may just as well be the present tense, and "I'm flying" the future.
_MAY_BE_PRESENT = where(pl.col("may_be_present"))


def is_wish() -> Cue:
    wishes = any_of(rf"""
        wi+s+h+(?:es|ed|ing)?, hop(?:e|es|ed|ing), hopefully, pray(?:s|ing)?, if only, would that,
        fingers crossed, (?:would|[a-z]+'d) (?:much )?(?:rather|sooner|prefer(?: it)?),
        (?:wish {WORD} could|(?:like|love|want|wanted|nice) to(?: be able to)?) {SAY},
        (?:wish|hope) (?:is|was), want to believe""")
    otherwise = any_of(rf"""
        (?:a|my|your|his|her|the|their|no|of|birthday|best) (?:wish(?:es)?|hope),
        just (?:want|wanted|like) to {SAY}""")
    wished = lead(rf"\b(?:wish(?:ed|ing)? (?:that )?(?:i|we)|if only) {IN_CLAUSE}*$")
    continued = lead(AND_I) & wished & ~lead(r"\b(?:but|so)\b")
    return governs(wishes) & ~governs(otherwise) | continued


def is_condition() -> Cue:
    conjunctions = any_of(rf"""
        if, unless, whether(?: or not)?, in ?case, provided, providing, assuming, supposing, lest,
        (?:as|so) long as, as though, on (?:the )?condition, in the event,
        if {WORD} (?:ever )?(?:{SAY}|knew|found out|heard), in the {WORD} event, on the off chance,
        if (?:by|for|in|on|at|after|before|during|instead of)(?: {WORD}){{1,3}},
        were it (?:true|so)""")
    # "If I won and I bought a car, I would ...", but not "I asked if it was late and I left".
    clause = rf"(?:if|unless) {IN_CLAUSE}*$"
    continued = lead(AND_I) & (
        lead(rf"{CLAUSE_START}(?:even )?{clause}") & rest(_WOULD)
        | lead(rf"(?:\bwhat|\bimagine|{_WOULD}{IN_CLAUSE}*) {clause}")
    )
    awaited = lead(" (?:once|until|till?|as soon as) $") & lead(rf"{_WOULD}{IN_CLAUSE}*$")
    interrupted = lead(rf"\b(?:if|unless), {IN_CLAUSE}+, $") & ~lead(r"\bas if, ")
    return governs(conjunctions) | interrupted | continued | awaited


def is_question() -> Cue:
    is_last = where(pl.col("clause").str.strip_chars() == pl.col("rest").str.strip_chars())
    return _is_inverted() | is_last & then(r"[!. ]*\?") & ~_is_presupposed()


def is_future() -> Cue:
    """It is overdue, advised or still to come."""
    overdue = any_of("""
        (?:about|high|past|bout) (?:damn |bloody |freaking )?time,
        (?:it's|it is|it was|is(?:n't)? it|maybe|probably|really) time""")
    advised = any_of("""
        suggest(?:s|ed|ing)?, recommend(?:s|ed|ing)?, demand(?:s|ed|ing)?, propos(?:e|es|ed),
        (?:ask|asks|asked|requests?|requested|requires?|important|essential|vital|best) that,
        how about, what about, why not, make sure, (?:plan|idea|goal|deal) is""")
    still_to_come = governs(advised) | _is_dated_later() | _is_planned() | _is_awaited()
    return governs(overdue) | lead("^ ?time $") | _MAY_BE_PRESENT & still_to_come


def is_habit() -> Cue:
    """A verb that may be present tense tells of a routine: "I read every night"."""
    routine = any_of(rf"""
        (?:every|each) (?:other |single |few |two |[0-9]+ )?(?:day|night|morning|week|month|year)s?,
        (?:every|each) (?:single )?time, everyday, (?:once|twice|times) a {WORD}, all the time,
        on (?:[a-z]+days|weekends), whenever, everytime, these days, nowadays""")
    is_routine = lead(rf"\b(?:{routine}|{HABITUAL}),? $") | rest(rf"^{IN_CLAUSE}*\b{routine}\b")
    was_then = r"\b(?:yesterday|last|ago|was|were|had|did|used to|this (?:week|month|summer))\b"
    return _MAY_BE_PRESENT & (adverbs(HABITUAL) | is_routine & ~rest(was_then) & ~lead(was_then))


def _is_inverted() -> Cue:
    """An auxiliary comes before the pronoun, with or without a question mark: "can I cut"."""
    auxiliary = any_of("""
        (?:do|did|have|had|should|could|would|must|might|was)(?:n't)?, can, can't, will, won't,
        shall, may, am""")
    opener = any_of("why, how, when, where, what, who, nor, neither, never, once, rarely, ever")
    return (
        lead(rf"\b{auxiliary} $")
        & ~lead(rf"\b(?:i|you|we|they|he|she|it|in|last|this|a|the|my) {auxiliary} $")
        & (
            _MAY_BE_PRESENT
            | lead(rf"(?:{CLAUSE_START}|\b{opener} (?:{WORD} ){{0,3}}){auxiliary} $")
        )
    )


def _is_presupposed() -> Cue:
    """The question takes the phrase for granted ("Did I mention I ...?") or is another clause."""
    presupposing = any_of(rf"""
        know, knew, mention(?:ed)?, (?:tell|told) {WORD}, (?:can|could|would) {WORD} believe,
        remember, reali[sz]e, notice, see, hear, forget, guess (?:what|who),?, because, cause, cuz,
        bc, since, after, before, when, where, how, why, time, day, now that, though,
        (?:is|isn't|was) it (?:so |too )?(?:bad|weird|wrong|sad|ok|okay|normal|strange|odd|crazy),
        proud(?: of me)?, glad, happy, mad(?: at me)?, surprised, jealous, cares?""")
    another_clause = any_of(r"""
        [;:(—–\p{So}] ?[a-z], [ ]-[ ], [,] ?(?:[a-np-z]|o[^r]),
        \b(?:so|but|and) (?:now|can|could|should|do|does|did|is|are|will|would)\b,
        \b(?:who|what|how|why|anyone|anybody|any|wanna|want some)\b,
        \b(?:is|was|does|do|did|are|can|should|will|would|am) (?:that|it|this|you|u|i)\b""")
    return rest(another_clause) | governs(presupposing)


def _is_dated_later() -> Cue:
    date = any_of(rf"""
        tomorrow, tmrw?, tomoz, next (?:week|weekend|month|year|time|summer|[a-z]+day), someday,
        this coming {WORD}, later (?:today|tonight|this week)""")
    soon = r"soon|in (?:a few|a couple(?: of)?|an?|two|three|[0-9]+) (?:hours?|days|weeks?|months?)"
    hour = rf"(?:morning|afternoon|evening|night|at {WORD}|after {WORD})"
    when = rf"(?:(?:on |by )?[a-z]+day |by )?(?:{date}|{soon})(?: {hour})?"
    opens = lead(rf"{CLAUSE_START}{when},?(?: is (?:the day|when))? $")
    closes = rest(rf"^{IN_CLAUSE}* {date}(?:{CLAUSE_END}| (?:{hour}|and|so)\b)")
    of_something_else = rf"\b(?:for|until|till?|about|of|due|and|but|so|because|that|to)\b.*{date}"
    return opens | closes & ~rest(of_something_else)


def _is_planned() -> Cue:
    """The present progressive with a date to come: "we're driving to Leeds tomorrow"."""
    date = any_of("""
        tomorrow, tmrw?, tomoz, next (?:week|weekend|month|year|summer|[a-z]+day), soon, later,
        on (?:mon|tues|wednes|thurs|fri|satur|sun)day,
        in (?:[a-z0-9]+ ){1,3}(?:days|weeks?|months?)""")
    clause = pl.col("clause").str
    dated = clause.contains(as_typed(rf" {date}(?:$|[^a-z'])"))
    prepares = clause.contains(as_typed(rf"\b(?:for|until|till?|about|due)\b.* {date}"))
    return where((pl.col("form") == "ongoing") & dated & ~prepares)


def _is_awaited() -> Cue:
    """A clause of time in a sentence about the future: "I'll call once I put the kids to bed"."""
    pending = rf"\b(?:{_WILL}|need|needs|should|want to|have to|remind me|stop me)\b"
    return governs("(?:before|until|till?|once|after|when|as soon as|the day|the moment)") & (
        lead(rf"{pending}{IN_CLAUSE}*$") & ~lead(rf"\b(?:forget|remember){IN_CLAUSE}*$")
        | lead(rf"{CLAUSE_START}(?:{WORD} ){{1,3}}$") & rest(rf"{pending}|\bi'm [a-z]+ing\b")
    )
