"""Verbs that name no action, whether they stand in a list of events or in a post."""

import polars as pl

from doings.extraction.english.patterns import any_of, as_typed

# Adverbs that may stand between the subject and its verb.
DENYING = any_of(r"""
    never, not, no longer, almost, nearly, hardly, scarcely, rarely, seldom, neither, practically,
    virtually, all but, just about, damn near, darn near, as good as""")
HEDGING = any_of("""
    probably, prolly, possibly, maybe, perhaps, supposedly, allegedly, hopefully, presumably,
    hypothetically, theoretically, likely, mentally, figuratively, metaphorically, ideally""")
HABITUAL = any_of("always, usually, often, sometimes, normally, generally, typically, regularly")
_PLAIN = any_of(r"""
    [a-z]+l+y+, ju+st, jus, also, even, then, already, still, once, twice, first, later, soon, now,
    somehow, ever, again, too, so+, thus, therefore, however, instead, indeed, nevertheless, today,
    yesterday, last, myself, kinda, sorta, kind of, sort of, at last, at least, of course, in fact,
    for one, for once, pretty much, straight up, flat out, right away, very, quite, rather, sure,
    legit, low-?key, high-?key, deadass, def, lit(?:erally|rally), totes, srsly,
    f[u*][c*][k*]in[g']?, fr[ei][ai]?[ckg]+in[g']?, effing, damn well, damn, bloody,
    single-handedly, alone, nonetheless, afterwards?, thereafter, meanwhile, otherwise, likewise,
    anyways?, next, yet, most, somewhat, at once, at first, after all, in the end, long ago,
    for real, for some reason, for the first time, this (?:morning|time), tonight, full on, up and,
    no joke, fr, ofc, tbh, lol""")
ADVERB = f"(?:{DENYING}|{HEDGING}|{HABITUAL}|{_PLAIN})"

_STATE_VERBS = any_of("""
    be, seem, appear, become, remain, exist, belong, depend, consist, contain, include, involve,
    matter, cost, own, owe, possess, lack, deserve, resemble, tend, know, think, believe,
    understand, realize, realise, suppose, assume, figure, guess, reckon, doubt, suspect, wonder,
    mean, bet, feel, like, love, hate, dislike, adore, prefer, care, mind, fear, dread, envy, trust,
    appreciate, respect, admire, regret, worry, remember, recall, forget, recognize, recognise,
    notice, consider, sound, live""")
_INTENDING_VERBS = any_of("""
    want, wish, hope, need, require, intend, expect, desire, long, crave, yearn, dream, imagine,
    pretend, fantasize, promise, vow, swear, refuse, contemplate""")
_LEAVING_OPEN = any_of("""
    have, get, use, plan, decide, try, attempt, agree, offer, aim, resolve, threaten, fail, neglect,
    decline, hesitate, struggle, prepare, choose, seek, ask, wait, set out""")
_ARTICLE = any_of("a, an, the, this, that, some, any, such, so, my, enough, too, all, more")
_STATE_NOUNS = any_of("""
    ideas?, clue, feelings?, thoughts?, urge, desire, intentions?, plans?, hopes?, chance, choice,
    opportunity, reasons?, right, problems?, trouble, doubts?, crush, money, ability, impression,
    tendency, habit, courage, nerve, guts, energy, power, potential, faith, option, sense, friends?,
    headache, cold, fever, flu, pain, hair, eyes, life, mind, heart, things?, stuff""")
_PARTICIPLE = any_of("""
    [a-z]{2,}[a-df-z]ed, agreed, been, gone, done, seen, made, taken, gotten, got, had, given,
    known, thought, told, said, found, left, come, become, written, read, heard, bought, brought,
    lost, put, met, eaten, forgotten, spent, kept, felt, sent, set, run, fallen, begun, chosen,
    paid, won, sat, slept, broken, driven, grown, thrown, spoken, worn, hit, cut, let, caught,
    meant, built, held""")
# "Had fried rice" is a meal, not a past perfect.
DISH = (
    any_of("""
    baked, boiled, braised, canned, chopped, dried, fried, frosted, glazed, grilled, ground, iced,
    mashed, mixed, pickled, poached, pulled, roasted, salted, sauteed, scrambled, shredded, sliced,
    smoked, steamed, stuffed, toasted, whipped""")
    + " "
    + any_of("""
    almonds, beans, beef, cheese, chicken, coffee, cream, eggs?, fish, fruit, goods, green, ham,
    meat, mushrooms, nuts, onions?, peppers, pork, potato(?:es)?, rice, salmon, shrimp, tea, tofu,
    tomato(?:es)?, veg(?:gies|etables)?""")
)
_EMPHASISED = any_of("""
    go, get, have, make, take, see, buy, find, say, tell, think, know, feel, want, like, love,
    enjoy, manage, learn, notice, hear, eat, meet, come, give, do, try, write, finish, ask, keep,
    watch, end, read, put, use, receive, spend, realize, mention, forget, promise""")
_NOTHING = any_of("not, never, no, nothing, nobody, none, nowhere, neither, zero")

_MOOD = any_of("""
    tired, bored, sick of, angry, mad, upset, sad, scared, worried, nervous, excited, confused,
    annoyed, frustrated, depressed, jealous, emotional, hungry, pissed, used to, fed up, lucky""")
_DEGREE = any_of("so, really, very, all, pretty, too, a bit, a little, kinda, kind of, quite, more")
_CLAUSE = any_of(
    "that (?:[a-z]+ )?(?:i|he|she|it|they|we|you|there|the|my|is|was), i, he, she, they"
)
# What happened in the author's mind, though the verb may also name an action.
_INWARD = any_of(f"""
    (?:find|see|hear|learn|discover|read|gather) {_CLAUSE}, find (?:out|myself), decide,
    find (?:it|this|that) (?:{_DEGREE}|hard|funny|odd|interesting|strange|amusing|difficult|to be),
    (?:get|grow) (?:{_DEGREE} )*{_MOOD}, grow up, look (?:like|forward|so|good|great|bad),
    (?:start|begin|keep|get|come) (?:to )?(?:think|feel|wonder|realiz|realis|worry)[a-z]*,
    get (?:the|a|this|an) (?:[a-z]+ )?(?:feeling|impression|idea|sense|urge),
    have (?:{_ARTICLE} )*(?:[a-z]+ )?{_STATE_NOUNS}""")
_END = "(?:$|[^a-z-])"

# Each is tried on a phrase that starts with its verb's base form.
_INVALID = {
    "negated": rf"^[a-z-]+ (?:(?:absolutely|literally|exactly|to) )?{_NOTHING}{_END}",
    "modal": rf"^(?:{_INTENDING_VERBS}|{_LEAVING_OPEN} (?:{ADVERB} )?to|plan on"
    rf"|do (?:{ADVERB} )?{_EMPHASISED}|have (?:{ADVERB} )*(?:{_PARTICIPLE}|better)){_END}",
    "stative": rf"^(?:(?:{_STATE_VERBS}|{_INWARD}){_END}|(?:have|do)(?: ?[,;)]|[^a-z0-9_]*$))",
}
# Actions that look like one of the above.
_EXCEPTIONS = any_of(f"""
    have {DISH}, figure (?:[a-z_]+ )?out, care for, have (?:some |my |a )?friends? (?:over|round),
    get to (?:the|my|a|our|work|school|class|bed|church), have cold [a-z]+,
    [a-z-]+ not (?:one|only|just), [a-z-]+ no (?:less|fewer), [a-z-]+ nothing but,
    live (?:stream|tweet)[a-z]*""")


def verb_checks(phrase: pl.Expr) -> dict[str, pl.Expr]:
    """Checks, by reason, on phrases that start with a base form: "want to swim", "be late"."""
    return {reason: _fits(phrase, pattern) for reason, pattern in _INVALID.items()}


def is_mental(phrase: pl.Expr) -> pl.Expr:
    """A state, a thought or plain speech, which is no way to spend time whatever follows it."""
    learns = "(?:find|see|hear|learn|discover) (?:that )?(?:i|he|she|we|they|there|it (?:is|was))"
    verbs = f"^(?:{_STATE_VERBS}|{_INTENDING_VERBS}|{learns}|decide|find out|say){_END}"
    return _fits(phrase, verbs)


def _fits(phrase: pl.Expr, pattern: str) -> pl.Expr:
    is_exception = phrase.str.contains(as_typed(rf"^{_EXCEPTIONS}\b"))
    return phrase.str.contains(as_typed(pattern)) & ~is_exception
