"""Clauses that state no fact: wishes, conditions, questions, plans, doubts, denials and dreams."""

import polars as pl

from doings.activities.context import (
    CLAUSE_END,
    CLAUSE_START,
    IN_CLAUSE,
    IN_SENTENCE,
    THEN_I,
    WORD,
    adverbs,
    before,
    beyond,
    governs,
    rest,
)
from doings.queries.deeds import DENYING, HABITUAL, HEDGING
from doings.queries.patterns import any_of

_NOT = r"(?:\b(?:not|never|cannot)|n't)"
_AND = r",? (?:and|or|&)(?: then| that| if)? $"
_WOULD = r"(?:\b(?:would|could|might)(?:n't|a|'ve)?\b|\b(?:i|you|she|he|they|we|it)['’]d\b|\bid\b)"
_WILL = any_of("will, won't, [a-z]+['’]ll, ill, gonna, going to, shall, can't wait")
_SAY = rf"(?:say|said|claim|(?:tell|told) (?:my |the )?{WORD})"
# "Cut", "put" and "read" may just as well be the present tense.
_MAY_BE_PRESENT = pl.col("past") == pl.col("verb")


def is_wish() -> pl.Expr:
    wishes = any_of("""
        wi+s+h+(?:es|ed|ing)?, hop(?:e|es|ed|ing), hopefully, pray(?:s|ing)?, if only, would that,
        fingers crossed, (?:would|[a-z]+'d) (?:much )?(?:rather|sooner|prefer)""")
    as_a_noun = r"(?:a|my|your|his|her|the|their|no|of|birthday|best) (?:wish(?:es)?|hope)"
    likes_to_say = rf"(?:(?:wish {WORD} could|(?:like|love|want|wanted|nice) to(?: be able to)?) {_SAY})"
    return (
        governs(f"(?:{wishes}|{likes_to_say})")
        & ~governs(rf"(?:{as_a_noun}|just (?:want|wanted|like) to {_SAY})")
        | before(rf"\b(?:wish(?:ed|ing)? (?:that )?(?:i|we)|if only) {IN_CLAUSE}*{_AND[3:]}")
    )


def is_condition() -> pl.Expr:
    conjunctions = any_of(rf"""
        if, unless, whether(?: or not)?, in ?case, provided, providing, assuming, supposing, lest,
        (?:as|so) long as, as though, on (?:the )?condition, in the event,
        if {WORD} (?:{_SAY}|knew|found out|heard)""")
    # "If I won and I bought a car, I would ...", but not "If you ask me it was late and I left".
    continued = before(rf"\b(?:if|unless) {IN_CLAUSE}*{_AND[3:]}") & (
        rest(rf"^{IN_SENTENCE}*?{_WOULD}") & before(rf"{CLAUSE_START}(?:even )?(?:if|unless) {IN_CLAUSE}*$")
        | before(rf"(?:\bwhat|\bimagine|{_WOULD}{IN_CLAUSE}*) (?:if|unless) {IN_CLAUSE}*$")
    )
    awaited = before(rf"{_WOULD}{IN_CLAUSE}* (?:once|until|till?|as soon as) $")
    return governs(conjunctions) | continued | awaited


def is_question() -> pl.Expr:
    auxiliary = any_of("""
        (?:do|did|have|had|should|could|would|must|might|was)(?:n't)?, can, can't, will, won't,
        shall, may, am""")
    asks = any_of("why, how, when, where, what, who, nor, neither, never, once, only, rarely, ever")
    inverted = before(rf"(?:{CLAUSE_START}|\b{asks} (?:the {WORD} |{WORD} )?){auxiliary} $") & ~before(
        rf"\b(?:i|you|we|they|he|she|it|in|last|this) {auxiliary} $"
    )
    inverted_anywhere = _MAY_BE_PRESENT & before(r"\b(?:should|shall|can|could|do|did) $") & ~before(
        rf"\b(?:i|you|we|they|he|she|a|the) {auxiliary} $"
    )
    # These take the deed for granted: "Did I mention I ...?", "Is it bad that I ...?"
    presupposing = any_of(rf"""
        know, knew, mention(?:ed)?, (?:tell|told) {WORD}, (?:can|could|would) {WORD} believe,
        remember, reali[sz]e, notice, see, hear, forget, guess (?:what|who),?, because, cause, cuz,
        bc, since, after, before, when, where, how, why, time, day, now that, though,
        (?:is|isn't|was) it (?:so |too )?(?:bad|weird|wrong|sad|ok|okay|normal|strange|odd|crazy),
        proud(?: of me)?, glad, happy, mad(?: at me)?, surprised, jealous, cares?""")
    another_clause = any_of(r"""
        [;:(—–] ?[a-z], - , [,] ?(?:[a-np-z]|o[^r]), [\p{So}] ?[a-z],
        \b(?:so|but|and) (?:now|can|could|should|do|does|did|is|are|will|would)\b,
        \b(?:who|what|how|why|anyone|anybody|any|wanna)\b,
        \b(?:is|was|does|do|did|are|can|should|will|would|am) (?:that|it|this|you|u|i)\b""")
    asked = beyond(r"[!. ]*\?") & ~rest(another_clause) & ~governs(presupposing)
    return inverted | inverted_anywhere | asked


def is_future() -> pl.Expr:
    """Whether it is still to be done, or only advised."""
    overdue = r"(?:(?:about|high|past|bout) (?:damn |bloody )?|(?:it's|it is|it was|is it|maybe|probably) )time"
    advised = any_of(r"""
        suggest(?:s|ed|ing)?, recommend(?:s|ed|ing)?, demand(?:s|ed|ing)?, propos(?:e|es|ed),
        (?:ask|asks|asked|requests?|requested|requires?|important|essential|vital|best) that,
        how about, what about, why not, make sure""")
    later = any_of(rf"""
        tomorrow, tmrw?, tomoz, next (?:week|weekend|month|year|time|summer|[a-z]+day), someday,
        this coming {WORD}, in (?:a few|a couple(?: of)?|an?|two|three|[0-9]+) (?:days|weeks?|months?)""")
    dated_later = before(rf"\b{later},?(?: is (?:the day|when)| {WORD},?)? $") | rest(
        rf"^{IN_CLAUSE}* {later}{CLAUSE_END}"
    ) & ~rest(rf"\b(?:for|until|till?|about|of|due|and|but|so|because|that|to) (?:{IN_CLAUSE}* )?{later}")
    pending = rf"\b(?:{_WILL}|need|needs|should|want to|have to|remind me|stop me)\b"
    awaited = governs("(?:before|until|till?|once|after|when|as soon as|the day|the moment)") & (
        before(rf"{pending}{IN_CLAUSE}*$") & ~before(rf"\b(?:forget|remember){IN_CLAUSE}*$")
        | before(rf"{CLAUSE_START}(?:{WORD} ){{1,3}}$") & rest(pending)
    )
    return (
        governs(overdue)
        | before(rf"(?:^|[.!?\n]) ?time $")
        | _MAY_BE_PRESENT & (governs(advised) | dated_later | awaited)
    )


def is_habit() -> pl.Expr:
    """Whether a verb that may be present tense tells of a routine: "I read every night"."""
    routine = any_of(rf"""
        (?:every|each) (?:other |single |few |two |[0-9]+ )?(?:day|night|morning|week|month|year|time)s?,
        everyday, (?:once|twice|times) a {WORD}, on (?:[a-z]+days|weekends), all the time, daily,
        whenever, everytime, these days, nowadays, {HABITUAL}""")
    was_then = r"\b(?:yesterday|last|ago|was|were|had|did|used to)\b"
    return _MAY_BE_PRESENT & (
        adverbs(HABITUAL)
        | (before(rf"\b{routine},? $") | rest(rf"^{IN_CLAUSE}*\b{routine}\b")) & ~rest(was_then)
    )


def is_denied() -> pl.Expr:
    denies = any_of(rf"""
        doubts?, doubted, deny, denies, denied, no (?:way|chance)(?: in hell)?, like hell,
        (?:a lie|false|untrue|a myth)(?: to say)?, (?:no|any) (?:proof|evidence|memory|record)""")
    when_negated = any_of(rf"""
        like, that, true, sure, certain, convinced, mean, think, thought, saying, {_SAY},
        going to {_SAY}, gonna {_SAY}, remember, recall, prove""")
    negated = rf"{_NOT}(?: (?:really|even|exactly|so|quite|honestly|actually|entirely))* {when_negated}"
    long_ago = any_of(rf"""
        (?:remember|recall|know|tell you|idea|idk) (?:when )?(?:the )?last time,
        when(?:'s| was| is) the last time, been {IN_CLAUSE}* since(?: the last time)?""")
    return (
        adverbs(DENYING) & ~adverbs("not only")
        | governs(denies) & ~governs(rf"(?:no|without a|can't|cannot|won't|not) (?:doubt|deny)")
        | before(rf"{negated}{THEN_I}") & ~before(rf"{_NOT} like (?:that|it) $")
        | governs(rf"(?:i (?:don't|do not|refuse to) believe|{long_ago})")
        | rest(rf"^{IN_CLAUSE}* (?:zero|0|exactly zero|no) times\b")
    )


def is_doubted() -> pl.Expr:
    """Whether it is only believed, feared or likened: "I thought I ...", "I feel like I ..."."""
    believes = any_of(rf"""
        think(?:s|ing)?, thought, believe[sd], (?:do|did) {WORD} (?:really |actually )?believe,
        assum(?:e|es|ed), suspect(?:s|ed)?, reckons?, figured, sworn, bet, convinced(?: {WORD})?,
        (?:was|were|got) (?:so )?(?:afraid|scared|worried|sure), is it (?:true|possible), possible,
        chances are, {HEDGING}""")
    marvels = r"(?:(?:^|[^a-z ]|\band|crazy|weird|funny|strange|hard|amazing) ?to think|just think)"
    seems = r"(?:feel|feels|felt|feeling|look|looks|looked|looking|seems?|seemed|sounds?|sounded)"
    likened = rf"(?:(?:{seems}|smell|smells|act|acts|acted|acting|it's|it was|almost|hurts?|sore)(?: {WORD})? like)"
    concludes = rf"{CLAUSE_START}(?:it )?(?:looks|seems) like $"
    return (
        adverbs(HEDGING)
        | governs(believes) & ~before(rf"{marvels}{THEN_I}") & ~governs("(?:you bet|as possible)")
        | governs(likened) & ~before(concludes)
    )


def is_retracted() -> pl.Expr:
    """Whether it is taken back: "I went to the gym. Just kidding." """
    joking = any_of(r"""
        j/?k+, (?:just|only|i'm) (?:kidding|joking), said (?:no ?one|nobody)(?: ever)?, yeah right,
        or so i (?:thought|claimed), (?:that's|that was|which (?:is|was)|it was) a (?:total |big )?lie,
        (?:but|ok|okay) i lied, no i didn't""")
    alone = any_of("not, sike, syke, psych, kidding, i wish, as if, i lied, not really, lies")
    chuckle = r"(?:(?:lol|lmao|(?:ha)+h?|ok|okay|well|no|nah|yeah),? )*"
    denied_after = r"\bbut (?:i (?:really |actually )?(?:didn't|did not|never did|hadn't)|really i|actually i)"
    return (
        rest(rf"\b{joking}{CLAUSE_END}|\bjk (?:i|lol)\b|(?:[,(#—–]|- |\p{{So}}) ?{chuckle}{alone}\)? ?$| /s\b")
        | beyond(rf"[^a-z0-9]*{chuckle}(?:{joking}\b|{alone}{CLAUSE_END})")
        | governs(_SAY) & rest(rf"{denied_after}|\bbut i was\b|\b(?:lie|lied|lying|excuse)\b")
    )
