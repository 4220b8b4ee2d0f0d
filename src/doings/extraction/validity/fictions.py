"""Phrases about what was dreamt, imagined or made up."""

from doings.extraction.english.patterns import any_of
from doings.extraction.validity.cues import Cue, earlier, in_post, later, lead, rest, then, verb_is
from doings.extraction.validity.grammar import (
    AND_I,
    CLAUSE_END,
    CLAUSE_START,
    IN_CLAUSE,
    THEN_I,
    WORD,
    governs,
)

_DREAM = "(?:(?:day)?dreams?|nightmares?)"
_LATELY = any_of("""
    last (?:night|nite|week), the other (?:night|day), yesterday, today, this morning, again, once,
    recently""")
_WHEN = rf"(?: {_LATELY})?"
_A_DREAM = rf"(?:a|an|this|that|the|another|my|one|some) (?:{WORD},? ){{0,3}}{_DREAM}{_WHEN}"
_DREAMT = rf"(?:day)?dream(?:t|ed|ing|pt){_WHEN}"
_CLAUSE = r"(?:(?:that|i|we|you|he|she|they|my|it|there|me)\b|$)"
# From here on the text tells what happened in a dream.
_INTO_A_DREAM = r"\b" + any_of(rf"""
    {_DREAMT},? (?:{_CLAUSE}|about how), (?:my|the) {_DREAM}{_WHEN} was {_CLAUSE},
    (?:had|have|having)(?: {WORD}){{0,4}} {_DREAM}{_WHEN} {_CLAUSE},
    {_A_DREAM} (?:where|in which|and in it), in {_A_DREAM},? {_CLAUSE}, {_DREAM}{_WHEN}:,
    in (?:last night|yesterday)'s {_DREAM},? {_CLAUSE}, (?:i|often|sometimes) dream {_CLAUSE}""")
_AWAKE = any_of("woke, wake, waking, awoke, awake, woken, alarm, real life, reality, irl, anyways?")
_BY_DAY = any_of(f"{_AWAKE}, today, this morning, actually, afterwards, so, but")


def is_dreamt() -> Cue:
    """A dream lasts until its teller wakes up or turns to something else."""
    mention = rf"(?:{_DREAMT}|{_DREAM})"
    in_this_sentence = lead(_INTO_A_DREAM) & ~lead(rf"{mention}.*(?:\b{_BY_DAY}\b|;)")
    announced = rf"\bhad {_A_DREAM}[.!…]+\s*"
    in_the_next = earlier(rf"{announced}$") & ~rest(rf"\b(?:{_BY_DAY}|to calm|after|instead)\b")
    until_waking = (
        earlier(rf"(?:{announced}|{_INTO_A_DREAM})[^\n]*$")
        & ~earlier(rf"{mention}[^\n]*\b{_AWAKE}\b[^\n]*$")
        & later(r"^[^\n]+\bi woke up\b")
    )
    told = in_this_sentence | in_the_next | until_waking | lead(rf"{CLAUSE_START}in it,? $")
    dreamt = in_post("dream|nightmare") & (earlier(mention) & told | _turns_out_a_dream())
    return (dreamt | _ends_in_waking()) & ~verb_is("wake awake")


def is_pretended() -> Cue:
    pretends = any_of(rf"""
        pretend(?:s|ed|ing)?(?: to {WORD})?, imagin(?:e|es|ed|ing), fantasi[sz](?:e|ed|ing),
        hallucinated, ma[kd]e believe, let(?:'s| us) (?:say|suppose|assume), faked,
        (?:lie|lied|lying)(?: to (?:my )?{WORD})?(?: and| by)? (?:that|say|said|saying),
        (?:lie|lied|lying) and (?:tell|told) (?:my )?{WORD}, jok(?:ed|ing) that,
        (?:story|excuse|fantasy|scenario|world|universe|timeline) (?:where|in which), fibbed,
        bluffed, made up,
        (?:[a-z]+[']ll|will|gonna|going to) (?:just )?tell (?:them|him|her|everyone|my {WORD})""")
    commands = any_of(rf"say, suppose, tell (?:them|him|her|everyone|my {WORD})")
    elsewhere = any_of("""
        in (?:an?|another|some) (?:perfect|ideal|parallel|alternate|alternative|other) [a-z]+,
        in another (?:life|universe|world), in my (?:head|mind|imagination|fantasy), in theory,
        (?:picture|imagine) this:?,
        if any ?(?:one|body) asks, hypothetically(?: speaking)?""")
    only_in_mind = rf"\bin (?:my (?:head|mind|imagination)|spirit|theory){CLAUSE_END}"
    return (
        governs(pretends)
        | lead(rf"{CLAUSE_START}(?:just |please )?{commands}{THEN_I}|\b{elsewhere},? $")
        | lead(AND_I) & lead(rf"\b(?:pretend(?:ed|ing)?|imagine) (?:that )?(?:i|we) {IN_CLAUSE}*$")
        | rest(only_in_mind) & ~rest(r"\b(?:with|and|song|stuck|thought|idea|voice)\b")
        | then(rf"[^a-z0-9]*{only_in_mind}")
    )


def _turns_out_a_dream() -> Cue:
    in_a_dream = rf"in (?:my|a) {_DREAM}{_WHEN}{CLAUSE_END}"
    was_a_dream = rf"(?:it|that) was (?:(?:all|just|only) )+a {_DREAM}{CLAUSE_END}"
    return rest(rf"\b(?:{in_a_dream}|{was_a_dream})") | then(
        rf"[^a-z0-9]*(?:{in_a_dream}|(?:{WORD},? ){{0,6}}{was_a_dream})"
    )


def _ends_in_waking() -> Cue:
    """The punchline "and then I woke up", unless the phrase is about sleeping."""
    woke = rf"then i woke up{CLAUSE_END}"
    slept = verb_is("sleep nap doze lie pass") | rest(r"sleep|\b(?:nap|bed)\b")
    return (rest(woke) | then(rf"[^a-z0-9]*(?:and |but )?{woke}")) & ~slept
