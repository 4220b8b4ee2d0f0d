"""Phrases in the form that the encoder reads: "walk one's dog and feed the cat"."""

import polars as pl

from doings.extraction.english.patterns import any_of, as_typed
from doings.extraction.english.verbs import base_of_past
from doings.extraction.english.word_lists import ADVERB, DISH

_LINK = r"\(?(?:https?://|www\.|pic\.twitter\.com/)\S+|\burllink\b"
_ADDRESS = r"[a-z0-9._+-]*@[a-z0-9_]+(?:[.@-][a-z0-9_]+)*(?:'s)?| /?u/[a-z0-9_-]+"
_HASHTAG = r"#[0-9]*[\p{L}_]\w*"
_EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d\ufe0f]+"
_EMOTICON = r" (?:[:;=]-?[()dp/]+|<3+|xd)(?: |$)"
_NOISE = "|".join([_LINK, _ADDRESS, _HASHTAG, _EMOJI, _EMOTICON]).replace(r"\b", r"(?-u:\b)")

# Here a hashtag or a mention is part of what was done: "watching #sherlock", "lunch with @sam".
_NEEDS_A_NOUN = "((?:^| (?:an?|the|my|our|some|to|with|at|on|for|from|in|of|about|by)) +)"

_TRAILING = " ,;:-–—(*_~|"

_CUT = "\x1f"
_JOINER = r"(?:,|[ ,](?:(?:and|then|but|or|n)\b|&))"
_LEAD = as_typed(rf"^(?:{_JOINER}| {ADVERB}\b)+ ")
_VERB = r"[a-z]+(?:-[a-z]+)*(?:'[a-z]+)?"
_A_PAST = any_of("""
    [a-z]{2,}ed, had, did, got, went, came, said, told, took, made, gave, saw, ran, fell, broke,
    left, ate, sat, drove, bought, brought, found, woke, slept, won, lost, threw""")
_SOMEONE = r"(?:(?:my|the|his|her|our|their) (?:[a-z']+ )?[a-z]+|[a-z]{3,})"
# After one of these, a past tense may have another subject: "I saw a man who fell and cried".
_NEW_SUBJECT = any_of(rf"""
    \b(?:i|he|she|we|they|who|which|because|where)\b, [;:] [a-z], \b(?:say|said|told me),? ["“],
    \b(?:when|while|until|after|before|since|as|so|that) (?:it|you|there|{_SOMEONE} {_A_PAST})\b,
    {_JOINER} (?:it|there|you|everyone|someone|nobody|{_SOMEONE} {_A_PAST})\b,
    \bthat {_A_PAST}\b, [a-z] (?:was|were|is|are|been|being)\b""")
# Participles that mostly describe: "I came home cold and tired".
_DESCRIBING = any_of("""
    tired, exhausted, bored, excited, scared, confused, annoyed, depressed, stressed, frustrated,
    embarrassed, disappointed, surprised, relieved, refreshed, satisfied, pleased, worried, amazed,
    interested, overwhelmed, determined, upset, wet, fit, assorted, used (?:[a-z]+s|car)""")
_NO_VERB = as_typed(rf"^(?:{DISH}\b|{_DESCRIBING} ?$|{_DESCRIBING} (?:of|about|from|by)\b)")


def infinitives(verbs: pl.Series, rests: pl.Series, *, one_clause: bool) -> pl.Series:
    """From each phrase's base verb and the lower-case words after it, of one clause or several."""
    if one_clause:
        rests = rests.str.replace_all(f"{_NEEDS_A_NOUN}#([a-z])", "$1$2")
        rests = rests.str.replace_all(f"{_NEEDS_A_NOUN}@[a-z0-9_.@-]*[a-z0-9_]", "${1}someone")
    cleaned = (
        rests.str.replace_all(_NOISE, " ")
        .str.replace_all(r"  +", " ")
        .str.replace_all(" ,", ",", literal=True)
        .str.strip_chars_end(_TRAILING)
    )
    # The end of a bracket that opened before the phrase.
    cleaned = cleaned.zip_with(
        cleaned.str.contains("(", literal=True), cleaned.str.strip_chars_end(_TRAILING + ")")
    )
    own, selves = ("my|our", "myself|ourselves") if one_clause else ("my", "myself")
    return (
        (verbs + (cleaned if one_clause else _with_coordinated_verbs(cleaned)))
        .str.replace_all(as_typed(rf"\b(?:{selves})\b"), "oneself")
        .str.replace_all(as_typed(rf"\b(?:{own})\b"), "one's")
        .alias("infinitive")
    )


def _with_coordinated_verbs(rests: pl.Series) -> pl.Series:
    """Puts the past tenses that share the first verb's subject into their base form."""
    piece, lead, word = pl.col("piece"), pl.col("lead"), pl.col("word")
    joined = rests.str.contains(as_typed(_JOINER)).arg_true()
    pieces = (
        rests.gather(joined)
        .str.replace_all(as_typed(f"{_JOINER}+"), _CUT + "$0")
        .str.split(_CUT)
        .to_frame("piece")
        .with_columns(row=joined)
        .explode("piece")
        .with_columns(lead=piece.str.extract(_LEAD, 0))
        .with_columns(tail=piece.str.strip_prefix(lead))
        .with_columns(word=pl.col("tail").str.extract(f"^{_VERB}", 0))
    )
    bases = {each: base_of_past(each) for each in pieces["word"].drop_nulls().unique()}
    base = word.replace_strict(bases, default=None, return_dtype=pl.String)
    # A piece that starts with its own verb has no subject before that verb.
    own_words = pl.when(base.is_not_null()).then(pl.col("tail").str.strip_prefix(word))
    changes = pl.coalesce(own_words, piece).str.contains(as_typed(_NEW_SUBJECT))
    changed_at = pl.when(changes).then("row").shift().forward_fill()
    # "With heated seats and tinted windows"
    is_parallel = piece.shift().str.contains(" with [a-z]+ed [a-z]+$") & own_words.str.contains(
        "^ [a-z]{4,}s$"
    )
    describes = pl.col("tail").str.contains(_NO_VERB) | is_parallel
    is_verb = changed_at.ne_missing(pl.col("row")) & ~describes
    reworded = pl.coalesce(pl.when(is_verb).then(lead + base + own_words), piece)
    whole = (
        pieces.select("row", piece=reworded)
        .group_by("row", maintain_order=True)
        .agg("piece")
        .with_columns(piece.list.join(""))
    )
    return rests.scatter(whole["row"], whole["piece"])
