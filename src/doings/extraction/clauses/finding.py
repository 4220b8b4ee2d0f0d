"""Every verb in a batch of posts whose subject may be the author, with the sentence around it."""

import numpy as np
import polars as pl

from doings.extraction.clauses.classifier import (
    MIN_CONFIDENCE,
    MIN_CONFIDENCE_WITH_SUBJECT,
    SUBJECTS,
    Classifier,
)
from doings.extraction.clauses.ends import cut_at_clause_end
from doings.extraction.clauses.tokens import Tokens
from doings.extraction.clauses.verbs import Lexicon, Verbs, lemma
from doings.extraction.sentences import with_sentence
from doings.extraction.text_buffer import TextBuffer

# Without "I" or "we" right before it, a verb under this confidence is not even counted as refused.
_PLAUSIBLE = 0.15
# The tokens of so much text stay in the processor's cache.
_CHUNK_BYTES = 2**21


def find_clauses(buffer: TextBuffer, classifier: Classifier) -> pl.DataFrame:
    """The columns of `find_phrases`, but `clause` ends with the verb's own clause."""
    cuts = np.flatnonzero(np.diff(buffer.starts // _CHUNK_BYTES)) + 1
    chunks = map(range, [0, *cuts], [*cuts, len(buffer.starts)])
    found = pl.concat(_find(buffer, Tokens.of(buffer, rows), classifier) for rows in chunks)
    verbs = {word: lemma(word) for word in found["word"].unique()}
    found = found.with_columns(
        row=np.searchsorted(buffer.ends, found["at"]),
        verb=pl.col("word").replace_strict(verbs, return_dtype=pl.String),
    ).drop_nulls("verb")
    # Of "had" and "grilled" in "I had grilled steak", only one is the main verb.
    found = found.sort("start", "confidence", "at").unique(
        "start", keep="last", maintain_order=True
    )
    start, at, after = (found[name].to_numpy() for name in ("start", "at", "after"))
    found = with_sentence(found, buffer).with_columns(
        head=buffer.slices(start, after), adverbs=buffer.slices(start, at).str.to_lowercase()
    )
    # The next verb, if it opens a clause of its own, is where this one's ends at the latest.
    following = pl.when("opens_clause").then("start").shift(-1).backward_fill()
    limit = found.select(pl.min_horizontal(following, "end")).to_series().to_numpy()
    bare = (pl.col("word") == pl.col("verb")) & (pl.col("form") == "past")
    return found.with_columns(
        clause=cut_at_clause_end(buffer.slices(after, limit).str.to_lowercase()),
        may_be_present=(bare & ~pl.col("adverbs").str.contains(r"\b(?:to|did) $"))
        | (pl.col("form") == "ongoing"),
    )


def _find(buffer: TextBuffer, tokens: Tokens, classifier: Classifier) -> pl.DataFrame:
    lexicon = classifier.lexicon
    ids = tokens.ids(lexicon.vocabulary)
    verbs = lexicon.find_verbs(tokens, ids)
    confidence, subject = classifier.predict(ids[verbs.context], tokens.capitalised[verbs.context])
    first, before = ids[verbs.group], ids[verbs.group - 1]
    has_subject = lexicon.author[first]
    # "I wish I went and saw it": what governs the first verb governs the second.
    shares = ~has_subject & lexicon.among("and & or")[before] & lexicon.author[ids[verbs.pronoun]]
    subject = np.where(has_subject & (subject == SUBJECTS.index("dropped")), 0, subject)
    accepted = confidence >= np.where(has_subject, MIN_CONFIDENCE_WITH_SUBJECT, MIN_CONFIDENCE)
    is_joined = lexicon.among("and & or , then but n +")[before]
    is_plural = lexicon.among("we we're we've weve we'd")[first]
    return pl.DataFrame(
        {
            "anchor": tokens.starts[np.where(shares, verbs.pronoun, verbs.group)],
            "start": tokens.starts[verbs.group],
            "at": tokens.starts[verbs.at],
            "after": tokens.ends[verbs.at],
            "word": tokens.words.gather(verbs.at),
            "subject": pl.Series(SUBJECTS).gather(
                np.where(is_plural, SUBJECTS.index("we"), subject)
            ),
            "form": _forms(lexicon, ids, verbs),
            "confidence": confidence,
            "accepted": accepted,
            "opens_clause": has_subject | (is_joined & accepted),
        }
    ).filter(has_subject | (confidence >= _PLAUSIBLE))


def _forms(lexicon: Lexicon, ids: np.ndarray, verbs: Verbs) -> pl.Series:
    """From the auxiliaries. A verb without any, after "and", shares those of the one before."""

    def has(auxiliaries: np.ndarray) -> np.ndarray:
        seen = np.cumsum(auxiliaries[ids], dtype=np.int32)
        return seen[verbs.at - 1] > seen[verbs.group - 1]

    is_ing, is_achieved = lexicon.ing[ids[verbs.at]], lexicon.among("to")[ids[verbs.at - 1]]
    was = has(lexicon.among("was were wasn't wasnt weren't"))
    own = np.select(
        [is_achieved | was, has(lexicon.have), is_ing], ["past", "perfect", "ongoing"], "past"
    )
    shares = lexicon.among("and & ,")[ids[verbs.at - 1]] & is_ing
    shares[1:] &= is_ing[:-1] & (verbs.at[:-1] > verbs.pronoun[1:])
    shares[:1] = False
    return pl.Series(own, dtype=pl.String).set(pl.Series(shares), None).forward_fill()
