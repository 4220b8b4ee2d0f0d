"""English verb forms: lemminflect's dictionary, with the verbs that are newer than it."""

from functools import cache

import lemminflect

# Missing from the dictionary, or given a rarer past there.
_PAST = {
    "babysit": "babysat",
    "be": "was",
    "bid": "bid",
    "binge": "binged",
    "blog": "blogged",
    "breastfeed": "breastfed",
    "dm": "dmed",
    "dye": "dyed",
    "email": "emailed",
    "facetime": "facetimed",
    "fit": "fitted",
    "knit": "knitted",
    "light": "lit",
    "message": "messaged",
    "program": "programmed",
    "repot": "repotted",
    "reread": "reread",
    "rewatch": "rewatched",
    "shine": "shined",
    "skype": "skyped",
    "sneak": "snuck",
    "text": "texted",
    "tweet": "tweeted",
    "vape": "vaped",
    "vlog": "vlogged",
}
_BASE = {past: base for base, past in _PAST.items()} | {
    "lay": "lie",
    "routed": "route",
    "used": "use",
    "were": "be",
}
# After "I" these are the present tense far more often than the past.
_PRESENT = frozenset({"come", "need", "run", "speed", "feed", "sweat", "wed", "rid"})


@cache
def base_of_past(word: str) -> str | None:
    """The base form of a past tense ("found" gives "find"), or None for any other word."""
    if word in _BASE:
        return _BASE[word]
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{prefix}-{base}" if (base := base_of_past(last)) else None
    if word in _PRESENT:
        return None
    lemmas = _lemmas(word)
    for lemma in sorted(lemmas, key=word.__eq__):
        if word in _forms(lemma, "VBD"):
            return lemma
    if word.endswith("ed") and not word.endswith("eed") and len(word) > 4 and word not in lemmas:
        return lemmas[0] if lemmas else _guess_base(word)
    return None


@cache
def base_of(word: str) -> str | None:
    """The base form of a verb in any form, or None if the word is no verb."""
    if base := base_of_past(word):
        return base
    if word in _PAST:
        return word
    if lemmas := _lemmas(word):
        return word if word in lemmas else lemmas[0]
    for ending, restored in (("s", ""), ("es", ""), ("ing", ""), ("ing", "e")):
        if word.endswith(ending) and (base := word.removesuffix(ending) + restored) in _PAST:
            return base
    return _guess_base(word) if word.endswith("ing") and not _all_lemmas(word) else None


def base_of_present(word: str) -> str | None:
    """The base of a word that must be a verb, such as the one after "PersonX"."""
    if lemmas := [lemma for lemma in _lemmas(word) if word in _forms(lemma, "VBZ")]:
        return lemmas[0]
    return base_of(word) or (_guess_base(word) if word.endswith("s") else None)


@cache
def past_of(base: str) -> str:
    prefix, hyphen, last = base.rpartition("-")
    if last in _PAST:
        return prefix + hyphen + _PAST[last]
    return prefix + hyphen + lemminflect.getInflection(last, "VBD")[0]


def is_noun(word: str) -> bool:
    return "NOUN" in _all_lemmas(word)


@cache
def _all_lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return lemminflect.getAllLemmas(word)


def _lemmas(word: str) -> tuple[str, ...]:
    return _all_lemmas(word).get("VERB", ())


def _forms(lemma: str, tag: str) -> tuple[str, ...]:
    return lemminflect.getAllInflections(lemma, upos="VERB").get(tag, ())


def _guess_base(word: str) -> str | None:
    guesses = lemminflect.getAllLemmasOOV(word, upos="VERB").get("VERB", ())
    return guesses[0] if guesses and guesses[0] not in ("", word) else None
