"""Phrases in the form that the encoder reads: "walk one's dog and feed the cat"."""

import polars as pl

_NOISE = r"(?:https?://|www\.)\S+|[@#]\w+"


def infinitives(verb: pl.Series, rest: pl.Series) -> pl.Series:
    text = (verb + rest).str.replace_all(_NOISE, " ").str.replace_all(r"\s\s+", " ")
    text = text.str.replace_all(r"\bmy\b", "one's").str.replace_all(r"\bmyself\b", "oneself")
    return text.str.strip_chars().alias("infinitive")
