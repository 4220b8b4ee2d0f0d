"""Where a verb's clause ends: after what completes it, and before what the writer goes on to."""

import polars as pl

from doings.extraction.english.patterns import any_of, as_typed
from doings.extraction.english.word_lists import ADVERB, DISH
from doings.extraction.validity.grammar import RELATIVE

_SUBJECT = any_of("""
    i, we, he, she, they, im, ive, (?:i|we|he|she|they|it|you|that|there|what)['](?:m|s|re|ve|d|ll),
    thats""")
_FINITE = any_of("""
    (?:is|are|was|were|has|does|would|could|should)(?:n't)?, (?:do|did|had|have|wo|ca)n't,
    ma(?:de|kes?) (?:me|my day|us), gave me, felt, seemed, turned out, will be""")
_IRREGULAR = any_of("""
    had, did, got, went, came, said, told, took, made, gave, saw, ran, fell, broke, left, ate, sat,
    drove, bought, brought, found, woke, slept, won, lost, threw, knew, thought, heard, met, spent,
    began, kept, forgot, became, wrote, drank, sent, paid, caught, stood, hung, fed, swam, rode,
    flew, sang, taught, held, built, sold, wore, drew, grew, hid, dug, fought, chose, spoke""")
_PAST = f"(?:{_IRREGULAR}|[a-z]{{2,}}ed)"
_OPENS_A_CLAUSE = any_of(r"""
    because, b?cause, b?c[ou][sz]e?, bc, b/c, although, though, tho, but, if, unless, whereas,
    while, whilst, when, whenever, where, which, who, whom, whose, only to, thinking, hoping,
    (?:and|&) (?:then|now|so|yet|yes|yeah|no one|nobody|everyone|everything|there|boy|wow|omg|oh),
    so (?:that|now|no|not|it|there|you|my|the|yeah|far so|glad|good|happy|excited|fun|cute),
    lol+, lmf?ao+, (?:h[ae])+h[ae]?h?, omg, btw""")
_NOUN_PHRASE = r"(?:(?:my|the|his|her|our|their|a|this|some) (?:[a-z']+ )?[a-z]+|[a-z]{2,})"
_JOINER = "(?:and|&|or|n|then)"
_LINKER = "(?:and|&|after|before|since|until|till?|as|so|that|once)"
_AFTER_A_VERB = any_of("""
    an?, the, my, our, his, her, their, some, it, them, him, me, us, that, this, to, up, out, in,
    on, at, for, with, about, by, off, down, back, around, home, every, all, how, what""")
_NEXT_CLAUSE = any_of(rf"""
    {_SUBJECT}, {_FINITE}, {_OPENS_A_CLAUSE}, that {_PAST},
    {_JOINER}(?: {ADVERB})* (?:{_IRREGULAR}|am|have|need|want|can|will|love|feel|think|hope|gonna),
    {_JOINER}(?: {ADVERB})* [a-z]{{2,}}ed(?: {_AFTER_A_VERB}| ?$),
    {_LINKER} (?:my|the|his|her|our) {RELATIVE}s? {_PAST},
    {_LINKER} {_NOUN_PHRASE} (?:{_FINITE}|{_IRREGULAR}|[a-z]{{2,}}ed(?: {_AFTER_A_VERB}| ?$))""")
_BREAK = r"[;(){}|—–]|--| [-~] |:(?:[^0-9/]|$)|,(?:[^0-9]|$)"
_ASIDE = r" ?\([^()]*\)|^( (?:to|on|at))?:"  # and the colon of "Listening to: ..."
_CLAUSE_END = rf" {_NEXT_CLAUSE}(?:$|[^a-z0-9'-])"

# The commas of a list end no clause: "eggs, ham and toast".
_ITEM = rf"(?:(?:an?|some|the|my|two) )?(?:{DISH}|(?:[a-z]+ )?[a-z]*(?:[a-ce-z]|[^e]d))"
_LIST = rf",(?: {_ITEM},){{0,6}} {_ITEM},? (?:and|&) {_ITEM}(?:$|[^a-z])"
_LEADS_ON = any_of("""
    and, &, or, n, then, but, so, that, as, after, before, since, until, till?, once, the, an?, my,
    what, how, why, now, (?:and|&|that|as|so) (?:it|this), also, just, really, even""")
_DANGLING = rf"(?: {_LEADS_ON})+ $"
_COMMA = "\x1f"


def cut_at_clause_end(rests: pl.Series) -> pl.Series:
    """Each text, which follows a verb in lower case, up to the end of that verb's clause.

    >>> cut_at_clause_end(pl.Series([" eggs, ham and toast, and it was good"])).item()
    ' eggs, ham and toast'
    """
    rests = rests.str.replace_all(_ASIDE, "$1")
    parts = rests.str.splitn(",", 2).struct.unnest()
    before, after = parts[:, 0], "," + parts[:, 1].fill_null("")
    listed = after.str.extract(as_typed(f"^{_LIST}"), 0).str.replace("[^a-z]$", "").fill_null("")
    is_list = ~listed.str.replace_all(",", "").str.contains(as_typed(_CLAUSE_END))
    kept = before + listed.str.replace_all(",", _COMMA) + after.str.strip_prefix(listed)
    return (
        kept.zip_with(is_list & (listed != ""), rests)
        .str.replace(f"(?s) *(?:{_BREAK}).*", "")
        .str.replace(as_typed(f"(?s){_CLAUSE_END}.*"), " ")
        .str.replace(as_typed(_DANGLING), "")
        .str.replace_all(_COMMA, ",", literal=True)
    )
