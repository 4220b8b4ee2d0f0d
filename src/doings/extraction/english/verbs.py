"""English verb forms: lemminflect's dictionary, and regular rules for the verbs that it lacks.

The dictionary is read directly. Looking up each word of a corpus through lemminflect's functions
takes longer than all the rest of the search for activities.
"""

import gzip
import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

# Missing from the dictionary, given a rarer past there, or sharing its past with a rarer verb.
_PAST = {
    "babysit": "babysat",
    "bathe": "bathed",
    "be": "was",
    "bid": "bid",
    "binge": "binged",
    "blog": "blogged",
    "breastfeed": "breastfed",
    "dm": "dmed",
    "email": "emailed",
    "enroll": "enrolled",
    "facetime": "facetimed",
    "fit": "fitted",
    "fulfill": "fulfilled",
    "install": "installed",
    "knit": "knitted",
    "light": "lit",
    "message": "messaged",
    "program": "programmed",
    "quit": "quit",
    "repot": "repotted",
    "reread": "reread",
    "rewatch": "rewatched",
    "route": "routed",
    "shine": "shined",
    "skype": "skyped",
    "sneak": "snuck",
    "text": "texted",
    "tweet": "tweeted",
    "vape": "vaped",
    "vlog": "vlogged",
}
# After "I" these are the present tense far more often than the past.
_PRESENT = frozenset({"crew", "overlay", "plead", "rent", "torpedoes", "weed"})
# Stems that lose a silent e before an ending: "vaped", "googled".
_SILENT_E = re.compile(r"(?:[cuvz]|[^s]s|[bcdfgkptz]l|[dr]g|[^aeiou](?:[aiu][bdkmnprt]|o[dkmpt]))$")


@dataclass
class _Dictionary:
    past: dict[str, str] = field(default_factory=dict)
    """By base form."""
    of_past: dict[str, str] = field(default_factory=dict)
    of_other_form: dict[str, str] = field(default_factory=dict)
    nouns: set[str] = field(default_factory=set)
    others: set[str] = field(default_factory=set)


def base_of_past(word: str) -> str | None:
    """The base form of a past tense ("found" gives "find"), or None for any other word."""
    known = _dictionary()
    prefix, hyphen, last = word.rpartition("-")
    if last in known.of_past:
        return prefix + hyphen + known.of_past[last]
    is_unknown = not (last in known.past or last in known.nouns or last in known.others)
    return _stem(word, "ed") if is_unknown and not word.endswith("eed") else None


def base_of(word: str) -> str | None:
    """The base form of a verb in any form, or None if the word is no verb."""
    known = _dictionary()
    prefix, hyphen, last = word.rpartition("-")
    if base := base_of_past(word):
        return base
    if last in known.of_other_form or last in known.past:
        return prefix + hyphen + (last if last in known.past else known.of_other_form[last])
    return None if last in known.nouns or last in known.others else _stem(word, "ing")


def base_of_present(word: str) -> str | None:
    """The base of a word that must be a verb, such as the one after "PersonX"."""
    if base := base_of(word):
        return base
    return re.sub(r"(?<=[sxzh])es$|s$", "", word) if re.search("[^s]s$", word) else None


def past_of(base: str) -> str:
    prefix, hyphen, last = base.rpartition("-")
    regular = re.sub(r"(?<=[^aeiou])y$", "i", last).removesuffix("e") + "ed"
    return prefix + hyphen + _dictionary().past.get(last, regular)


def is_noun(word: str) -> bool:
    return word in _dictionary().nouns


def is_word(word: str) -> bool:
    return is_noun(word) or word in _dictionary().others or base_of(word) is not None


def _stem(word: str, ending: str) -> str | None:
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 3:
        return None
    if stem in _dictionary().past or is_noun(stem):
        return stem
    if re.search(r"([bdgmnprt])\1$", stem):
        return stem[:-1]
    if stem.endswith("i") and ending == "ed":
        return stem[:-1] + "y"
    return stem + "e" if is_noun(stem + "e") or _SILENT_E.search(stem) else stem


@cache
def _dictionary() -> _Dictionary:
    """From lines such as `go,verb,went,gone,going,goes` and `go,noun,go/goes`."""
    file = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    known = _Dictionary()
    for line in gzip.decompress(Path(str(file)).read_bytes()).decode().splitlines():
        base, kind, forms = line.split(",", 2)
        if kind == "noun":
            known.nouns.update([base, *forms.split("/")])
        elif kind != "verb":
            known.others.add(base)
        elif (pasts := forms.partition(",")[0].split("/"))[0].isalpha():
            known.past[base] = pasts[0]
            for past in pasts:
                known.of_past[past] = min(known.of_past.get(past, base), base, key=len)
            for form in re.split("[,/]", forms):
                known.of_other_form[form] = min(known.of_other_form.get(form, base), base, key=len)
    known.past |= _PAST
    known.of_past |= {past: base for base, past in _PAST.items()} | {"were": "be", "lay": "lie"}
    known.of_other_form |= {
        form: base
        for base, past in _PAST.items()
        for form in (f"{base}s", f"{base}es", re.sub("ed$", "ing", past), f"{base}ing")
    } | dict.fromkeys(["am", "is", "are", "been"], "be")
    known.of_other_form["babysitting"] = "babysit"
    known.of_past = {past: base for past, base in known.of_past.items() if past not in _PRESENT}
    return known
