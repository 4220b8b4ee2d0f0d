"""Pieces of English that several cues are made of."""

from doings.extraction.english.patterns import any_of
from doings.extraction.validity.cues import Cue, lead

WORD = r"[a-z0-9@_'-]+"
IN_CLAUSE = r"[^,;:()—–]"
LAUGH = any_of("lol, lmao, (?:ha)+h?")

_CONNECTIVE = any_of("and, but, so, or, well, ok, okay, now, then, lol, oh, also, hey, ugh, guys")
CLAUSE_START = rf"(?:^|[^a-z0-9 ']|[@#][a-z0-9_]+ |\b{_CONNECTIVE} ) ?"
CLAUSE_END = rf"(?: (?:{LAUGH}|tho|though)\b)? ?(?:$|[^a-z0-9 '-])"

RELATIVE = any_of("""
    mom, mum, mother, dad, father, sister, brother, wife, husband, son, daughter, kid, friend, boss,
    girlfriend, boyfriend, gf, bf, roommate, coworker, teacher, doctor, grandma, grandpa, customer,
    neighbou?r, patient, student, guy, girl, man, woman, partner, fiancee?, hubby, cousin, aunt,
    uncle, niece, nephew, parent, family, buddy, mate, colleague""")
NAME = "(?-i:[A-Z][a-z]+)"
SOMEONE = any_of(rf"""
    he, she, they, you, @{WORD}, (?:my|his|her|the|our) {WORD}(?: {WORD})?, {RELATIVE}, {NAME}""")
SAY = rf"(?:say|said|claim(?:ed)?|(?:tell|told) (?:my |the )?{WORD})"

_ASIDE = any_of(rf"""
    that, only, just, maybe, perhaps, somehow, really, actually, instead, sometimes, hypothetically,
    (?:so )+(?:much|bad|badly), like, say, for (?:once|example|instance|a (?:second|moment|minute)),
    (?:just )?(?:this )?once, rn, sm, at least, (?:for|by|in) some {WORD}, (?:one|some|every) ?day,
    today, tomorrow, yesterday, tonight,
    (?:last|this|next) (?:night|morning|evening|week|weekend|month|year), back then,
    the other (?:day|night), right now, earlier, to god, (?:on )?[a-z]+(?:[nsir])day,
    to (?:hell|heaven), with all my heart, more than anything, like (?:hell|crazy), here, ever,
    honestly, at some point""")
_COMPANION = rf"(?:he|she|they|you|@{WORD}|(?:(?:my|the) (?:{WORD} )?)?{RELATIVE}s?|{NAME})"
# What may stand between a cue and the pronoun: "I wish (that, for once, my sister and) I ...".
THEN_I = rf"(?: {_ASIDE}|,(?: {_ASIDE})+,)* (?:{_COMPANION} (?:and|&) )?[*_]*$"
# The same for a second clause under one cue: "I wish it was warm (and then) I ...".
AND_I = r" (?:and|or|&)(?: then| that)? $"


def governs(pattern: str) -> Cue:
    """The pattern introduces the phrase's own clause. In any other it says nothing about it."""
    return lead(rf"\b{pattern}{THEN_I}")
