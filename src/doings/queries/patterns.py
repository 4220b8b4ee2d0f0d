"""Writing regular expressions about words so that they read like word lists."""

import re

# A Unicode word boundary would take the regex engine off its fast path.
_BOUNDARY = r"(?-u:\b)"
_CLASS_OR_LITERAL = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\.|[ ']")
_AS_TYPED = {" ": r"(?:[ \t\xa0]+)", "'": "(?:['’`´]?)", r"\b": _BOUNDARY}


def any_of(alternatives: str) -> str:
    """A group of comma-separated alternatives, which may run over several lines."""
    entries = re.split(r",\s+", alternatives.strip())
    return f"(?:{'|'.join(' '.join(entry.split()) for entry in entries)})"


def as_typed(pattern: str) -> str:
    """The pattern for any letter case and spacing, with apostrophes curly or left out."""
    return "(?i)" + _CLASS_OR_LITERAL.sub(lambda m: _AS_TYPED.get(m[0], m[0]), pattern)
