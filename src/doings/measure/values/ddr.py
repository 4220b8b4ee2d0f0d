"""Distributed Dictionary Representations: the cosine of two mean word vectors."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from doings.encoding.word_vectors.lookup import WordVectors
from doings.encoding.word_vectors.tokens import TAGS
from doings.errors import InputError
from doings.progress import progress

log = logging.getLogger(__name__)

_BATCH_USERS = 50_000
_WORD_OR_EMOJI = r"[\p{L}\p{So}]"


@dataclass(frozen=True)
class WordSpace:
    words: WordVectors
    embed: Callable[[list[str]], np.ndarray] | None = None
    """Gives vectors for words that the table lacks. Without it they are left out."""

    def directions(self, texts: pl.Series) -> np.ndarray:
        """For each text, the mean vector of its words at unit length, or zeros if it has none."""
        token = pl.col("token")
        tokens = self.words.number(texts).filter(
            token.str.contains(_WORD_OR_EMOJI), ~token.is_in(list(TAGS))
        )
        known = tokens.drop_nulls("word")
        used, places = np.unique(known["word"].to_numpy(), return_inverse=True)
        sums = _sum_by_text(known["row"], places, self.words.vectors[used], len(texts))
        unknown = tokens.filter(pl.col("word").is_null())
        if self.embed and len(unknown):
            spellings = unknown["token"].unique().sort()
            places = spellings.search_sorted(unknown["token"]).to_numpy()
            sums += _sum_by_text(
                unknown["row"], places, self.embed(spellings.to_list()), len(texts)
            )
        return normalize(sums)


def score_profiles(users: pl.DataFrame, lexicon: pl.DataFrame, space: WordSpace) -> pl.DataFrame:
    """`user_id` and a column for each value. Users whose profile has no known word are absent."""
    names, directions = _value_directions(lexicon, space)
    profiles = users.drop_nulls("profile")
    parts = [pl.Schema({"user_id": pl.String} | dict.fromkeys(names, pl.Float32)).to_frame()]
    with progress(label="Values", unit="profiles", total=len(profiles)) as bar:
        for batch in profiles.iter_slices(_BATCH_USERS):
            means = space.directions(batch["profile"])
            scores = pl.DataFrame(
                (means @ directions.T).astype(np.float32), schema=names, orient="row"
            )
            parts.append(batch.select("user_id").hstack(scores).filter(_has_words(means)))
            bar.update(len(batch))
    return pl.concat(parts)


def _value_directions(lexicon: pl.DataFrame, space: WordSpace) -> tuple[list[str], np.ndarray]:
    values = lexicon.group_by("value", maintain_order=True).agg(pl.col("term").str.join(" "))
    directions = space.directions(values["term"])
    known = _has_words(directions)
    if not known.any():
        raise InputError(
            "No term of the `lexicon` has a vector in `word_vectors`. Give a lexicon and vectors "
            "of one language, or remove `word_vectors`."
        )
    if not known.all():
        left_out = ", ".join(values["value"].filter(~known))
        log.warning("Values left out, since none of their terms has a word vector: %s", left_out)
    return values["value"].filter(known).to_list(), directions[known]


def _has_words(directions: np.ndarray) -> np.ndarray:
    return np.count_nonzero(directions, axis=1) > 0


def _sum_by_text(
    rows: pl.Series, places: np.ndarray, vectors: np.ndarray, texts: int
) -> np.ndarray:
    return (
        csr_array((np.ones(len(rows)), (rows.to_numpy(), places)), shape=(texts, len(vectors)))
        @ vectors
    )
