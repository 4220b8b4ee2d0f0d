"""Clauses whose words after the verb do not say what was done: "the cake I baked was dry"."""

from doings.extraction.english.patterns import any_of
from doings.extraction.validity.cues import Cue, lead, rest, verb_is
from doings.extraction.validity.grammar import CLAUSE_END, CLAUSE_START, WORD

_NEEDS_AN_OBJECT = "bring buy download make mention purchase receive send wear"
_MAY_TAKE_AN_OBJECT = f"""{_NEEDS_AN_OBJECT}
    add attend bake borrow build catch choose cook create do drink eat find finish get give have
    hear keep learn lose meet order pick play post put read record rent say see sell share take tell
    try use visit watch write"""
_FINITE = any_of("""
    (?:is|was|were|are|has|have|had|would|could|should)(?:n't)?, will, won't, didn't, doesn't,
    turned out, came, seems?, seemed, looks like""")
_NO_OBJECT = any_of("""
    from, for, at, in, on, with, about, to, of, by, as, during, while, when, before, after, and,
    but, so, or, because, today, yesterday, tonight, earlier, recently, here, there, online,
    (?:last|this) (?:night|morning|evening|week|weekend|month|year|time), the other (?:day|night),
    (?:a|a few|a couple(?: of)?|two|[0-9]+) [a-z]+ ago""")
# A quotation, a handle, a price, or the markup of emphasis or a link.
_MARKED_OBJECT = r"""^ ?["“'«@#$£€¥]|^ [*_~`<\[]+[a-z]"""
_PRONOUN = any_of("""
    what, whatever, which, whom?, (?:every|some|any|no)(?:thing|one|body), ones?, things?, stuff,
    all, how (?:much|many)""")
_DETERMINER = any_of("the, a, an, this, that, these, those, some, my, every, any, another")
_PREPOSITION = any_of("after, before, during, at, in, on, for, since, by, over, around, from, with")
_NO_NOUN = any_of("""
    [a-z]*days?, nights?, mornings?, afternoons?, evenings?, weeks?, weekends?, months?, years?,
    times?, summer, winter, spring, fall, moment, minute, hours?, while, way, reason, place, ago,
    and, but, so, then, when, because, cause, cuz, as, after, before, since, until, where, though,
    later, is, was, fact, [a-z]+ly, lol""")


def is_fragment() -> Cue:
    """The verb's object came before it, or the clause is an aside such as "as I said"."""
    # "I ate at noon" has no object either, so something before it must be able to serve as one.
    noun_phrase = lead(rf"\b{_DETERMINER} (?:{WORD} ){{1,4}}$") & ~lead(
        rf"{CLAUSE_START}{_PREPOSITION} (?:{WORD} ){{1,4}}$|\b{_NO_NOUN} (?:that )?$"
    )
    fronted = lead(rf"\b{_PRONOUN} (?:that )?$") | noun_phrase
    objectless = rest(rf"^(?:{CLAUSE_END}| {_NO_OBJECT}\b)") & ~rest(_MARKED_OBJECT)
    object_may_follow = rest(r"^(?: (?:to|with|for|in|and)\b| ?[:,(].*[a-z])")
    lacks_its_object = verb_is(_NEEDS_AN_OBJECT) & ~object_may_follow
    return (
        rest(rf"^(?: (?:up|out|to|with|about|today|yesterday|last {WORD}))? {_FINITE}\b")
        & ~rest("^ to have")
        | verb_is(_MAY_TAKE_AN_OBJECT) & objectless & (fronted | lacks_its_object)
        | verb_is("say mention note state explain write tell") & lead(r"\b(?:as|like) $")
    )
