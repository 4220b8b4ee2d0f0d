"""The most that a collection can cost."""

import polars as pl

from doings.settings.collect import CollectSettings


def worst_case(settings: CollectSettings, *, searches: int, spent_usd: float) -> pl.DataFrame:
    """Rows of `item` and `usd`, if each search is full and each hit has a new, prolific author."""
    hits = searches * settings.posts_per_query
    parts = {
        "searches": hits * settings.usd_per_post,
        "profiles": hits * settings.usd_per_user,
        "timelines": hits * settings.posts_per_user * settings.usd_per_post,
    }
    uncapped = sum(parts.values())
    rows = parts | {
        "without_cap": uncapped,
        "cap": settings.max_usd,
        "spent": spent_usd,
        "most_for_next_run": min(uncapped, max(settings.max_usd - spent_usd, 0.0)),
    }
    return pl.DataFrame({"item": list(rows), "usd": list(rows.values())})
