"""Tokens as GloVe's Twitter vectors spell them: lower case, with tags for what is not a word."""

from string import ascii_lowercase

import polars as pl

# Each tag, and what it stands for.
TAGS = {
    "<url>": "web link",
    "<user>": "username",
    "<hashtag>": "hashtag",
    "<number>": "number",
    "<smile>": "smiley face",
    "<lolface>": "laughing face",
    "<sadface>": "sad face",
    "<neutralface>": "neutral face",
    "<heart>": "heart",
    "<repeat>": "repeated punctuation",
    "<elong>": "stretched",
    "<allcaps>": "shouting",
}
CLITICS = {
    "n't": "not",
    "'s": "'s",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
}

_EYES, _NOSE = "[:;=]", "['-]?"
_AS_WRITTEN = (
    (r"[’‘`]", "'"),
    (r"(?i)(?:https?://|\bwww\.)\S*[\w/]", " <url> "),
    (r"\B@\w+", " <user> "),
    (rf"{_EYES}{_NOSE}(?:\)+|[dD]+\b)|\(+{_NOSE}{_EYES}\B", " <smile> "),
    (rf"{_EYES}{_NOSE}[pP]+\b", " <lolface> "),
    (rf"{_EYES}{_NOSE}\(+|^\)+{_NOSE}{_EYES}", " <sadface> "),
    (rf"{_EYES}{_NOSE}[/|*]\B", " <neutralface> "),
    (r"<3+\b", " <heart> "),
    (r"(?:\B[-+.])?\d+(?:[:,.]\d+)*", " <number> "),
    (r"\B#(\w| <number>)", " <hashtag> $1"),
    (r"([!?.]){2,}", "$1 <repeat> "),
    (r"\b\p{Lu}[\p{Lu}']*\p{Lu}\b", "$0 <allcaps> "),
)
_IN_LOWER_CASE = (
    # Polars has no back-references, so each letter is its own case.
    (
        r"(?:" + "|".join(f"({letter}){letter}{{2,}}" for letter in ascii_lowercase) + r")\b",
        "".join(f"${{{group}}}" for group in range(1, 27)) + " <elong> ",
    ),
    (r"n't\b", " n't"),
)
_TOKEN = "|".join(
    [*TAGS, *(rf"{clitic}\b" for clitic in CLITICS), r"\p{L}[\p{L}\p{M}]*", r"[\p{P}\p{S}]"]
)


def tokenise(texts: pl.Series) -> pl.DataFrame:
    """One row for each `token`, in order, with the `row` of its text."""
    chunks = (
        pl.DataFrame({"chunk": texts.str.extract_all(r"\S+")})
        .with_row_index("row")
        .explode("chunk")
    )
    # No pattern crosses a space, so a chunk that recurs is worked on once.
    distinct = chunks.select(pl.col("chunk").unique()).with_columns(token=_tokens(pl.col("chunk")))
    joined = chunks.join(distinct, on="chunk", maintain_order="left")
    return joined.select("row", "token").explode("token").drop_nulls()


def _tokens(chunk: pl.Expr) -> pl.Expr:
    in_hashtag = chunk.str.contains(r"\B#") & ~chunk.str.contains("://", literal=True)
    parted = chunk.str.replace_all(r"(\p{Ll})(\p{Lu})", "$1 $2")
    text = pl.when(in_hashtag).then(parted).otherwise(chunk).str.normalize("NFKC")
    for pattern, replacement in _AS_WRITTEN:
        text = text.str.replace_all(pattern, replacement)
    text = text.str.to_lowercase()
    for pattern, replacement in _IN_LOWER_CASE:
        text = text.str.replace_all(pattern, replacement)
    return text.str.extract_all(_TOKEN)
