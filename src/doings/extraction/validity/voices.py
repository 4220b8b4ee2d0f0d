"""Words that are not the author's own: quotations, reposts, titles and reported speech."""

import numpy as np
import polars as pl

from doings.extraction.english.patterns import any_of
from doings.extraction.english.verbs import is_word
from doings.extraction.validity.cues import Context, Cue, earlier, in_post, later, lead, rest, where
from doings.extraction.validity.grammar import CLAUSE_START, NAME, RELATIVE, SOMEONE, WORD, governs

_SAYS = any_of("""
    said, says, saying, sez, wrote, writes, texted, tweeted, posted, replied, replies, shouted,
    yelled, announced, bragged, brags, boasted, stated, declared, exclaimed, whispered, mumbled,
    reported""")
_TELLS = rf"(?:told|tells|telling|texted|texts) (?:my |the |his |her )?{WORD}"
_ALLEGES = any_of("""
    claims?, claimed, claiming, alleges?, alleged, insists?, insisted, swears, swore,
    (?:they|people|you|u|some|doctors|friends|parents) say, rumou?rs?(?: has it| is| going around)?,
    word is""")
_IS_LIKE = "(?:'s| was| is| were| be) (?:all )?like"
_AUTHOR = r"(?:i|i've|we|that|being|enough|nuff|without)(?: (?:just|already|also|have|was|keep))?"


def is_quoted() -> Cue:
    speaker = rf"(?:(?:my |the )?{RELATIVE}|him|her|them|he|she|they|you|someone|everyone)"
    source = r"(?:(?:note|sign|text|message|letter|card) reads?|overheard[^:]*|quote[^:]*)"
    introduced = lead(rf"(?:^ ?{speaker}|\b(?:{_SAYS}|{_TELLS}|{source})):[^:]*$")
    return (
        _in_double_quotes()
        | _in_single_quotes()
        | in_post(">") & earlier(r"(?:^|\n) ?>(?:[^\n._<:][^\n]*)?$")
        | in_post("[rmq]t:? @") & earlier(r"\b[rmq]t:? @[^\n]*$")
        | lead(":")
        & (introduced | _after_a_name())
        & ~lead(rf"\b{_AUTHOR} (?:{_SAYS}|{_TELLS}):[^:]*$")
    )


def is_title() -> Cue:
    """The "I" is a numeral, or starts a title inside a sentence: "we sang I Shot the Sheriff"."""
    numbered = r"(?:world war|(?-i:Part|Chapter|Act|Volume|Phase|(?:King|Queen|Pope) [A-Z][a-z]+))"
    capitalised = where(pl.col("head").str.contains(r"^[Ii] [A-Z][a-z]+$"))
    in_title_case = where(pl.col("written").str.contains(r"^(?: [a-z]{1,3})* [A-Z][a-z]"))
    return lead(rf"\b{numbered} $") | capitalised & lead(r" (?-i:[a-z]+) $") & in_title_case


def is_hearsay() -> Cue:
    """Someone else says that it was done: "Mum says I ...", or it is they who did it."""
    reports = rf"(?:{_SAYS}(?: to {WORD})?|{_TELLS}|{_ALLEGES})"
    speaks = rf"(?: {_SAYS}| {_TELLS}| goes|{_IS_LIKE})"
    aside = rf"(?:as|like|what|whatever|when|after) {WORD}(?: {WORD})?"
    attributed = rf"(?:(?:said|says) {SOMEONE}|(?:he|she|they|my {WORD}) (?:said|says|told me))"
    return (
        governs(reports) & ~governs(rf"{_AUTHOR} {reports}")
        | lead(rf"{CLAUSE_START}{SOMEONE}{speaks}, $")
        & ~lead(rf"\b(?:{_AUTHOR}|{aside}){speaks}, $")
        | lead(rf"{CLAUSE_START}(?:he|she|they|my {RELATIVE}){_IS_LIKE} $")
        | lead(rf"\baccording to (?:(?:my |the )?{RELATIVE}|him|her|them|{NAME}),? $")
        | rest(rf", {attributed} ?$")
    )


def is_struck_out() -> Cue:
    """Between Markdown's tildes, or inside one of HTML's tags for it."""
    tag = "(?:s|del|strike)"
    in_tildes = (
        in_post("~~") & earlier(r"(?:^|\s)~~(?:[^\s~][^~\n]*)?$") & later(r"^[^~\n]*[^\s~]~~")
    )
    return in_tildes | in_post(f"<{tag}>") & earlier(rf"<{tag}>[^<]*$") & later(rf"^[^<]*</{tag}>")


def is_automated() -> Cue:
    """An app wrote the line from its template, in the account's name."""
    app = any_of(r"""
        runkeeper, endomondo, runtastic, strava, nike ?(?:\+|plus), mapmy[a-z]+, fitbit, foursquare,
        untappd, goodreads, getglue, kickstarter, myfitnesspal, shazam, klout, crowdfire""")
    template = any_of(rf"""
        (?:liked|added|favou?rited|uploaded) an? (?:video to a )?@[a-z]+ (?:video|playlist),
        posted (?:a|a new|[0-9]+) (?:photo|video)s? (?:(?:to|on) facebook|@|https?:),
        (?:unlocked|earned) the [^\n]{{1,60}} (?:badge|sticker|achievement|trophy),
        just commented on @, just entered to win, (?:with|using|on|via) [@#]{app},
        ousted [^\n]{{1,40}} as the mayor, became the mayor of, automatically checked by""")
    return in_post(r"@|#|https?:") & later(rf"^(?:[^\n.!?]|\.[0-9])*\b{template}")


def _after_a_name() -> Cue:
    """A line of dialogue, "Priya: I ...". A label such as "Update:" is a word of the dictionary."""

    def is_a_name(context: Context, subset: np.ndarray) -> np.ndarray:
        labels = context.column("lead", subset).str.to_lowercase().str.strip_chars(" :")
        return np.array([not is_word(label) for label in labels])

    label = any_of("""
        [a-z]+day, january, february, july, [a-z]+ber, christmas, easter, one, two, three, btw,
        fyi, psa, tldr, tifu, omg, lol, ugh, yay, oops, anyways, but, and""")
    return lead("^ ?(?-i:[A-Z][a-z]{2,}): $") & ~lead(f"^ ?{label}:") & Cue(is_a_name)


def _in_double_quotes() -> Cue:
    """A mark that is never closed, as in a cut-off post, reaches to the end of its sentence."""
    no_mark = r'[^"“”«»„]'
    opens = r'(?:(?:^|[\s(\[:,;—–>*_-])"(?:[^\s"“”]|$)|(?:^|\s)" $|[“«„])'
    closes = r'(?:[^\s"“”]"|"(?:$|[^a-z0-9])|[”»])'
    is_open = in_post('["“«„]') & earlier(rf"{opens}{no_mark}*$")
    return is_open & (later(rf"^{no_mark}*{closes}") | lead(rf"{opens}{no_mark}*$"))


def _in_single_quotes() -> Cue:
    """An apostrophe inside a word, or for a dropped letter ('cause), opens no quotation."""
    no_mark = r"(?:[^'\n]|[a-z]['][a-z])"
    opens = r"(?:^|[\s(:,])[']"
    elided = any_of("cause, cuz, cos, coz, til, till, em, bout, twas, tis, n, round")
    return (
        (in_post(r"[ \n(:,][']") | in_post("^[']"))
        & earlier(rf"{opens}(?:[a-z]{no_mark}*)?$")
        & ~earlier(rf"{opens}{elided}\b{no_mark}*$")
        & later(rf"^{no_mark}*['](?:$|[^a-z0-9])")
    )
