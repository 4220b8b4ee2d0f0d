"""Looking at the text around an occurrence, and the pieces of grammar that the cues share.

Patterns are written as `as_typed` reads them. A cue counts only where it governs the deed's own
clause, so those before the pronoun are anchored to it.
"""

import polars as pl

from doings.queries.patterns import any_of, as_typed

WORD = r"[a-z0-9@_'’-]+"
IN_SENTENCE = r"[^.!?…\n]"
IN_CLAUSE = r"[^.!?…\n,;:()—–]"
_CONNECTIVE = any_of("and, but, so, or, well, ok, okay, now, then, lol, oh, also, hey, ugh, guys")
CLAUSE_START = rf"(?:^|[^a-z0-9 '’]|[@#][a-z0-9_]+ |\b{_CONNECTIVE} ) ?"
# What may trail the last word of a sentence: emoji, tags, laughter.
CLAUSE_END = r"(?: ?(?:lol|lmao|(?:ha)+h?|tho|though)\b)? ?(?:$|[^a-z0-9 '’-])"

RELATIVE = any_of("""
    mom, mum, mother, dad, father, sister, brother, wife, husband, son, daughter, kid, friend, boss,
    girlfriend, boyfriend, gf, bf, roommate, coworker, teacher, doctor, grandma, grandpa, neighbou?r,
    customer, patient, student, guy, girl, man, woman""")
SOMEONE = rf"(?:he|she|they|you|@{WORD}|(?:my|his|her|the|our|this) {WORD}(?: {WORD})?|{RELATIVE}|(?-i:[A-Z][a-z]+))"

_ASIDE = any_of(rf"""
    that, only, just, maybe, perhaps, somehow, really, actually, instead, sometimes, hypothetically,
    so (?:much|bad|badly), like, for (?:once|example|instance|a (?:second|moment|minute)), at least,
    (?:for some|by some|in some) {WORD}, (?:one|some|every) ?day, today, tomorrow, yesterday, tonight,
    (?:last|this|next) (?:night|morning|evening|week|weekend|month|year), the other (?:day|night),
    back then, right now, earlier, to god, (?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day""")
# What may stand between a cue and the pronoun: "I wish (that, for once, my sister and) I ...".
THEN_I = rf"(?:,? {_ASIDE},?)* (?:{SOMEONE} (?:and|&) )?[*_]*$"


def before(pattern: str) -> pl.Expr:
    """Whether the text up to the pronoun matches. The pattern ends in `$` or `THEN_I`."""
    return pl.col("before").str.contains(as_typed(pattern))


def governs(cues: str) -> pl.Expr:
    """Whether one of the cues directly introduces the deed's clause."""
    return before(rf"\b{cues}{THEN_I}")


def adverbs(pattern: str) -> pl.Expr:
    return pl.col("adverbs").str.contains(as_typed(rf"\b{pattern}\b"))


def verb_is(verbs: str) -> pl.Expr:
    return pl.col("verb").is_in(verbs.split())


def rest(pattern: str) -> pl.Expr:
    """Whether the sentence after the verb matches."""
    return pl.col("rest").str.contains(as_typed(pattern))


def beyond(pattern: str) -> pl.Expr:
    """Whether the text from the sentence's closing punctuation on starts with the pattern."""
    return pl.col("beyond").str.contains(as_typed(f"^{pattern}"))
