"""Writing regular expressions about words so that they read like word lists."""

import re

# A Unicode word boundary would take the regex engine off its fast path.
_AS_TYPED = {" ": "(?: +)", "'": "(?:'?)", r"\b": r"(?-u:\b)"}
_CLASS_OR_LITERAL = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\.|[ ']")


def any_of(alternatives: str) -> str:
    """A group of alternatives, written with a comma and a space or line break between them."""
    entries = re.split(r",\s+", alternatives.strip())
    return f"(?:{'|'.join(' '.join(entry.split()) for entry in entries)})"


def as_typed(pattern: str) -> str:
    """The pattern in any letter case and spacing. An apostrophe may be left out, but not `[']`."""
    return "(?i)" + _CLASS_OR_LITERAL.sub(lambda m: _AS_TYPED.get(m[0], m[0]), pattern)
