"""Clauses whose words after the verb are not its own: "the cake I baked was dry"."""

import polars as pl

from doings.activities.context import CLAUSE_END, CLAUSE_START, WORD, before, rest, verb_is
from doings.queries.patterns import any_of

_NEEDS_AN_OBJECT = """
    add bake borrow bring build buy catch choose cook create do download drink eat find finish get
    give have hear keep learn lose make mention order pick post purchase put read receive record
    rent say see sell send share take tell try use visit watch wear write"""
_FINITE = any_of("""
    (?:is|was|were|are|has|have|had|would|could|should)(?:n't)?, will, won't, didn't, doesn't,
    turned out, came, seems?, seemed, looks like""")
_NO_OBJECT = any_of("""
    from, for, at, in, on, with, about, to, of, by, as, during, while, when, before, after, and, but,
    so, or, because, today, yesterday, tonight, earlier, recently, here, there, online, ago,
    (?:last|this) (?:night|morning|evening|week|weekend|month|year|time), the other (?:day|night)""")
_PRONOUN = any_of("""
    what, whatever, which, whom?, (?:every|some|any|no)(?:thing|one|body), ones?, things?, stuff,
    all, how (?:much|many)""")
_DETERMINER = any_of("the, a, an, this, that, these, those, some, my, every, any, another")
_OPENER = any_of("after, before, during, at, in, on, for, since, by, over, around, from, with")
_TIME = any_of("""
    [a-z]*days?, nights?, mornings?, afternoons?, evenings?, weeks?, weekends?, months?, years?,
    times?, summer, winter, spring, fall, moment, minute, hours?, while, way, reason, place, ago,
    and, but, so, then, when, because, as, after, before, since, until, where, though, later""")


def is_fragment() -> pl.Expr:
    """Whether the verb's object came before it, so that the phrase would not say what was done."""
    # "I ate at noon" has no object either, so there must be something before it to serve as one.
    noun_phrase = rf"\b{_DETERMINER} (?:{WORD} ){{1,3}}(?:that )?$"
    adverbial = rf"{CLAUSE_START}{_OPENER} (?:{WORD} ){{1,4}}$|\b{_TIME} (?:that )?$"
    fronted = before(rf"\b{_PRONOUN} (?:that )?$") | before(noun_phrase) & ~before(adverbial)
    objectless = rest(rf"^(?:{CLAUSE_END}| {_NO_OBJECT}\b)") & ~rest("^ ?[\"“'‘@#$£€]")
    takes_an_object = verb_is("bring buy make purchase receive send wear mention download")
    return (
        rest(rf"^(?: (?:up|out|today|yesterday|last {WORD}))? {_FINITE}\b")
        | verb_is(_NEEDS_AN_OBJECT) & objectless & fronted
        | takes_an_object & objectless & ~rest(r"^ (?:to|with|for|in)\b")
        | verb_is("say mention note state explain write tell") & before(r"\b(?:as|like) $")
    )
