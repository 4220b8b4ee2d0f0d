"""The form of a query: "I", a past tense, and words in which `___` stands for any words."""

WILDCARD = "___"


def literal_parts(query: str) -> list[str]:
    """What a matching post holds, in order: "I bought" and "at the store"."""
    parts = query.replace(f"{WILDCARD}'s", WILDCARD).split(WILDCARD)
    return [part.strip() for part in parts if part.strip()]
