"""Names that are true of most of a cluster's activities, chosen by greedy set cover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from doings.clusters.alternatives import PHRASE, VERB, Alternative, WordIndex, is_topic
from doings.clusters.words import stem, words_of

# A cluster is mixed unless a name covers more than this share of it.
MIN_COVERAGE = 0.5

_MIXED, _TOPIC = "mixed: ", "topic: "
_ALTERNATIVES = 4
_ALTERNATIVE_COST = 0.05


@dataclass(frozen=True)
class Name:
    text: str
    coverage: float
    score: float
    """The coverage, weighted by how specific the alternatives are, less their cost."""

    @property
    def mixed(self) -> bool:
        return self.coverage <= MIN_COVERAGE


def name_cluster(phrases: Sequence[str], openings: Iterable[str], keywords: Iterable[str]) -> Name:
    """The name of the activities in `phrases`, from the openings and words that may be quoted."""
    index = WordIndex(phrases)
    deeds = list(index.deeds(openings))
    # A general alternative that is taken first would hide a cover by specific ones.
    pools = [("", [each for each in deeds if each.worth >= least]) for least in (PHRASE, VERB, 0)]
    names = [
        replace(name, text=prefix * (not name.mixed) + _MIXED * name.mixed + name.text)
        for prefix, pool in [*pools, (_TOPIC, index.topics(keywords))]
        for name in _greedy_cover(pool, len(phrases))
    ]
    nameless = Name(f"{_MIXED}no shared words", 0, 0)
    return max(names, key=lambda name: (not name.mixed, name.score), default=nameless)


def distinct_names(names: Sequence[str], keywords: Sequence[Sequence[str]]) -> list[str]:
    """Each of the clusters that share a name gets a keyword, or else its number."""
    counts, distinct = Counter(names), dict[str, None]()
    for cluster, (name, words) in enumerate(zip(names, keywords, strict=True)):
        said = {*map(stem, words_of(name))}
        marks = [f"e.g. {word}" for word in words if is_topic(word) and stem(word) not in said]
        options = [f"{name} ({mark})" for mark in [*marks, f"#{cluster}"]]
        distinct[name if counts[name] == 1 else next(o for o in options if o not in distinct)] = (
            None
        )
    return list(distinct)


def _greedy_cover(pool: Sequence[Alternative], size: int) -> Iterator[Name]:
    """The name after each alternative that is added."""
    texts: list[str] = []
    covered, score = 0, 0.0
    for _ in range(_ALTERNATIVES):
        gains = [each.worth * (each.covered & ~covered).bit_count() / size for each in pool]
        if not any(gains):
            return
        best = pool[gains.index(max(gains))]
        texts, covered = [*texts, best.text], covered | best.covered
        score += max(gains) - _ALTERNATIVE_COST
        yield Name(_joined(texts), covered.bit_count() / size, score)
        # "Go to the gym / go somewhere" would pass a general name off as a specific one.
        pool = [each for each in pool if best.covered & ~each.covered]


def _joined(texts: Sequence[str]) -> str:
    """Alternatives that differ only in their first or their last word share the others.

    >>> _joined(["go to the store", "go to the mall"]), _joined(["buy a car", "get a car"])
    ('go to the store / mall', 'buy / get a car')
    """
    words = [text.split(" ") for text in texts]
    if len({tuple(each[:-1]) for each in words}) == 1:
        return " / ".join([texts[0], *(each[-1] for each in words[1:])])
    if len({tuple(each[1:]) for each in words}) == 1:
        return " / ".join([*(each[0] for each in words[:-1]), texts[-1]])
    # A verb that stands alone goes last, where it cannot seem to share the next one's object.
    return " / ".join(sorted(texts, key=lambda text: " " not in text))
