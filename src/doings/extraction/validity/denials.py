"""Phrases that their author denies, doubts or takes back."""

from doings.extraction.english.patterns import any_of
from doings.extraction.english.word_lists import DENYING, HEDGING
from doings.extraction.validity.cues import Cue, adverbs, lead, rest, then
from doings.extraction.validity.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    IN_CLAUSE,
    LAUGH,
    SAY,
    WORD,
    governs,
)

_NOT = any_of("""
    not, never, cannot, (?:do|does|did|is|was|are|ca|could|would|wo|ai|have|has)n't,
    no ?(?:body|one)(?: can| ever)?""")


def is_denied() -> Cue:
    denies = any_of("""
        doubts?, doubted, doubtful, deny, denies, denied, no (?:way|chance)(?: in hell)?, like hell,
        (?:a lie|lying|false|untrue|a myth|unlikely)(?: to say)?, i (?:don't|do not) believe,
        (?:yeah|right|sure|pf+t?),? like, (?:no|any) (?:proof|evidence|memory|record)""")
    affirms = r"(?:no|without a|can't|cannot|won't|not|don't) (?:doubt|deny|lying)"
    when_negated = any_of(rf"""
        like, that, true, the case, sure, certain, convinced, mean, think, thought, saying, prove,
        claiming, (?:going to |gonna )?{SAY}, remember, recall""")
    degree = any_of("really, even, exactly, so, quite, honestly, actually, entirely, 100%")
    return (
        adverbs(DENYING) & ~adverbs("not only")
        | governs(denies) & ~governs(affirms)
        | governs(rf"{_NOT}(?: {degree})* {when_negated}")
        & ~lead(r"\b(?:do|did|does)(?:n't| not) like (?:that|it) $")
        | _was_long_ago()
        | rest(r" (?:zero|0|no) times\b")
    )


def is_doubted() -> Cue:
    """It is only believed, feared or likened: "I thought I ...", "I feel like I ..."."""
    believes = any_of(rf"""
        think(?:s|ing)?, thought, believe[sd], (?:do|did) {WORD} (?:really |actually )?believe,
        assum(?:e|es|ed), suspect(?:s|ed)?, reckons?, figured?, sworn, bet, convinced(?: {WORD})?,
        (?:was|were|got) (?:so )?(?:afraid|scared|worried|sure), is it true, possible, chances are,
        {HEDGING}""")
    affirms = any_of(rf"""
        (?:{CLAUSE_START}|(?:crazy|weird|funny|strange|hard|amazing|wild) )to think, just think,
        you bet, as possible, no ?(?:body|one) believe[sd]""")
    seems = any_of("""
        feel(?:s|ing)?, felt, (?:look|seem|sound|smell|act|ache|walk)(?:s|ed|ing)?, it's, it was,
        almost, hurts?, sore""")
    return (
        adverbs(HEDGING)
        | governs(believes) & ~lead(rf"{affirms}(?: that)? $")
        | governs(rf"{seems}(?: {WORD})? like")
        & ~lead(rf"{CLAUSE_START}(?:it )?(?:looks|seems) like $")
    )


def is_retracted() -> Cue:
    """It is taken back at once, as by "just kidding" or "... NOT"."""
    joking = any_of("""
        j/?k+, (?:just|only|i'm) (?:kidding|joking), said (?:no ?one|nobody)(?: ever)?, yeah right,
        or so i (?:thought|claimed), (?:that's|(?:that|which|it) (?:is|was)) a (?:total |big )?lie,
        (?:but|ok|okay) i lied, no i didn't""")
    # These are a retraction only as a remark of their own.
    remark = any_of("""
        not, sike, syke, psych, kidding, i wish, as if, i lied, not really, lies, i didn't,
        (?:that |which )?never happened""")
    chuckle = rf"(?:(?:{LAUGH}|ok|okay|well|no,|nah|yeah),? )*"
    joke = rf"{joking}(?:{CLAUSE_END}| (?:i|it|we|but|of course)\b)"
    trailing = rf"(?: {LAUGH})?[^a-z0-9]*$"
    confesses = any_of("""
        but (?:i )?(?:really |actually )?(?:didn't|did not|never did|hadn't|was), but really,
        but actually, when (?:really|actually), lie, lied, lying, excuse""")
    return (
        rest(rf"\b{joke}| /s\b")
        | rest(rf"(?:[,(#—–\p{{So}}]|- |\b{LAUGH} ) ?{chuckle}{remark}{trailing}")
        | then(rf"[^a-z0-9]*{chuckle}(?:{joke}|{remark}{CLAUSE_END})")
        | governs(SAY) & rest(rf"\b{confesses}\b")
    )


def _was_long_ago() -> Cue:
    """The point is that it has not been done since: "it's been ages since I ..."."""
    span = r"(?:a ?while|ages|forever|long|time|bit|(?:hour|day|week|month|year|yr|decade)s?)"
    ways = any_of(rf"""
        (?:remember|recall|know|tell you|idea|idk) (?:when )?(?:the )?last time,
        when(?:'s| was| is) the last time,
        (?:it's|it has|it had|^ ?)(?: {WORD})? ?been (?:{IN_CLAUSE}* )?{span}(?: now)? since""")
    return governs(ways)
