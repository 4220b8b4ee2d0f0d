"""Plain text from what platforms send."""

import html
import re

import polars as pl

ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'"}
_ENTITY = re.compile(r"&#?\w+;")


def unescape(text: pl.Expr) -> pl.Expr:
    """Undo one round of escaping in text that is not HTML otherwise, as on X and Reddit."""
    return text.map_batches(lambda texts: replace_rare(texts, ESCAPES), pl.String)


def html_to_text(text: pl.Expr) -> pl.Expr:
    """For the few tags that Mastodon lets through. A block quote gets quotation marks."""
    return (
        text.str.replace_all(r"<blockquote[^>]*>\s*(?:<p>)?", "\n“")
        .str.replace_all(r"(?:</p>)?\s*</blockquote>", "”\n")
        .str.replace_all(r"</(?:p|pre|h\d)>\s*", "\n\n")
        .str.replace_all(r"<br\s*/?>|</li>", "\n")
        .str.replace_all(r"</?[a-zA-Z][^<>]*>", "")
        .map_batches(_resolve_entities, pl.String)
        .str.strip_chars()
    )


def replace_rare(texts: pl.Series, replacements: dict[str, str]) -> pl.Series:
    """Rewrite only the texts that hold the first character of a pattern."""
    starts = "".join(sorted({pattern[0] for pattern in replacements}))
    rare = texts.str.contains(f"[{re.escape(starts)}]").arg_true()
    if rare.is_empty():
        return texts
    return texts.clone().scatter(rare, texts.gather(rare).str.replace_many(replacements))


def _resolve_entities(texts: pl.Series) -> pl.Series:
    """Polars resolves the common ones, and Python the few texts that have others."""
    plain = replace_rare(texts, ESCAPES)
    rare = plain.str.contains(_ENTITY.pattern).arg_true()
    if rare.is_empty():
        return plain
    resolved = [_ENTITY.sub(lambda found: html.unescape(found[0]), t) for t in texts.gather(rare)]
    return plain.clone().scatter(rare, resolved)
