"""Events and survey answers, reworded in the first person and the past tense."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from doings.extraction.english import verbs
from doings.extraction.english.patterns import any_of
from doings.extraction.english.word_lists import ADVERB, DENYING, HEDGING
from doings.extraction.queries.notation import WILDCARD

_MODAL = any_of("""
    can, could, may, might, must, shall, shalts?, shoulds?, wills?, would, ought, gonna, wanna,
    gotta, 'd, 'll""")
_OPENINGS = {
    "negated": rf"(?:{DENYING}|(?:[a-z]+ ?n't|cannot|cant|wont|dont|didnt|doesnt|wouldnt))",
    "modal": rf"(?:{_MODAL}|{HEDGING})",
}
_FIRST_PERSON = {
    r"\bpersonx ?'s?(?!\w)|\bone ?'s\b": "my",
    r"\bpersonx\b": "me",
    r"\b(?:him|her|one|your)self\b": "myself",
    r"\bperson[yz]\b|_{2,}": f" {WILDCARD} ",
    r"\s+(?='s\b|n't\b)": "",
    rf"{WILDCARD}(?:\s+{WILDCARD})+": WILDCARD,
}
_BULLET = r"^(?:\(?\d+[.):]|\(?[a-z]\)|[^\w]+)\s*"
_TIME = any_of("""
    today, yesterday, tonight, (?:last|this) [a-z]+, (?:on )?[a-z]+day(?: night| morning)?""")
_SUBJECT = rf"^(?:{_TIME},? (?=i\b|we\b|\w+ed\b|went\b))?(?:(?:i|we)(?:'ve|'m|'re)? |im |ive |to )?"
_AFTER_A_VERB = frozenset(
    {WILDCARD, "a", "an", "the", "my", "me", "it", "some", "to", "up", "out", "down", "home"}
)


class Reworded(NamedTuple):
    """A base form and the words around it, or the reason why there are none."""

    verb: str = ""
    rest: str = ""
    adverbs: tuple[str, ...] = ()
    problem: str | None = None

    @property
    def query(self) -> str | None:
        if self.problem:
            return None
        return " ".join(["I", *self.adverbs, verbs.past_of(self.verb), self.rest]).strip()


def reword_event(event: str) -> Reworded:
    """From Event2Mind's notation, as in "PersonX teaches PersonX's son"."""
    subject, _, predicate = _tidy(event).partition(" ")
    if subject != "personx" or predicate.startswith("'s"):
        return Reworded(problem="other_subject")
    return _reword(predicate, verbs.base_of_present)


def reword_answer(answer: str) -> Reworded:
    """From an activity as people type it: "Walked my dog", "- going for a run", "I've cooked"."""
    text = re.sub(_SUBJECT, "", re.sub(_BULLET, "", _tidy(answer)).removeprefix("personx "))
    text = re.sub(r"^(?:am|was|were|(?:have )?been) (?=\w+ing\b)", "", text)
    text = re.sub(r"^(?:have )?been to\b", "went to", text)
    first, second, *_ = [*text.split(), "", ""]
    if first == "have" and _is_participle(second):
        text = text.removeprefix("have ")
    elif second.endswith("ing") and verbs.base_of(second) and not verbs.base_of(first):
        text = text if re.match(rf"(?:{ADVERB}|{_MODAL}|\w+n't) ", text) else f"went {text}"
    # Who answers "finally cleaned the house" means the cleaning.
    return _reword(re.sub(r"\byour\b", "my", text), verbs.base_of)._replace(adverbs=())


def _tidy(text: str) -> str:
    text = re.sub(r"[’‘`´]", "'", unicodedata.normalize("NFC", text).lower())
    text = re.sub(r"\bperson ([xyz])\b", r"person\1", " ".join(text.split()))
    return re.sub(r"^[\"“']+|[^\w)%]+$", "", text)


def _is_participle(word: str) -> bool:
    return not word.endswith(("ing", "s")) and verbs.base_of(word) not in (None, word)


def _reword(predicate: str, base_of: Callable[[str], str | None]) -> Reworded:
    for pattern, replacement in _FIRST_PERSON.items():
        predicate = re.sub(pattern, replacement, predicate)
    for problem, opening in _OPENINGS.items():
        if re.match(rf"(?:{ADVERB} )*{opening}(?: |$)", predicate):
            return Reworded(problem=problem)
    adverbs, words = [], predicate.split()
    while words[1:] and re.fullmatch(ADVERB, words[0]) and not _is_verb(words[0]):
        adverbs.append(words.pop(0))
    verb = base_of(words[0]) if words and re.fullmatch(r"[a-z]+(?:-[a-z]+)*", words[0]) else None
    if not verb or not verbs.base_of_past(verbs.past_of(verb)):
        return Reworded(problem="no_verb")
    return Reworded(verb, " ".join(_with_coordinated_verbs(words)[1:]), tuple(adverbs))


def _is_verb(word: str) -> bool:
    """Tells "fly" and "apply" from adverbs."""
    return word.endswith("ly") and verbs.base_of(word) == word


def _with_coordinated_verbs(words: list[str]) -> list[str]:
    """Puts "takes" of "goes home and takes a nap" in the past, but not "buys gum and drinks"."""
    reworded = list(words)
    for at in range(2, len(words)):
        word, base = words[at], verbs.base_of(words[at])
        if words[at - 1] not in ("and", "then") or not base or _form(word) != _form(words[0]):
            continue
        has_object = not _AFTER_A_VERB.isdisjoint(words[at + 1 : at + 2])
        gerunds = word.endswith("ing") and words[at + 1 :]
        if at == 2 or has_object or gerunds or not verbs.is_noun(word):
            reworded[at] = verbs.past_of(base)
    return reworded


def _form(verb: str) -> str:
    if verbs.base_of(verb) == verb:
        return "base"
    return "ing" if verb.endswith("ing") else "s" if verb.endswith("s") else "past"
