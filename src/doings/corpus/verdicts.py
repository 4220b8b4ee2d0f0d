"""Why a record that was read is not a usable post."""

import polars as pl

from doings.io.columns import BROKEN
from doings.io.missing import is_blank

# In the order in which they are tried.
REASONS = (
    "withdrawn",
    "unreadable",
    "repost",
    "not_a_post",
    "not_public",
    "deleted",
    "deleted_author",
    "removed",
    "bot",
    "not_english",
    "no_author",
    "no_text",
    "edited",
    "duplicate",
)

REMOVED_TEXTS = (
    *("[removed]", "[deleted]", "[deleted by user]"),
    *("[ Removed by Reddit ]", "[ Removed by moderator ]"),
)
BOTS = (
    *("AutoModerator", "RemindMeBot", "WikiTextBot", "WikiSummarizerBot", "TweetPoster"),
    *("TweetsInCommentsBot", "sneakpeekbot", "autotldr", "autowikibot", "TotesMessenger"),
    *("SaveVideo", "VredditDownloader", "RepostSleuthBot", "HelperBot_", "imguralbumbot"),
    *("MTGCardFetcher", "B0tRank", "WhyNotCollegeBoard", "AmputatorBot", "haikusbot"),
)

_LANGUAGE_CODE = r"^[a-z]{2,3}(?:[-_]|$)"
# English, and the codes for "undetermined" or "no words", which X gives to very short posts.
_MAY_BE_ENGLISH = r"^(?:eng?|und?|unk|zxx|mul|art|q[a-t][a-z]|nan?)(?:[-_]|$)"


def failed_checks(columns: set[str]) -> dict[str, pl.Expr]:
    """Each reason that can be told from one row, for a reader's frame that has `columns`."""
    user, text = pl.col("user_id"), pl.col("text")
    checks = {
        "unreadable": pl.col(BROKEN),
        "repost": text.str.contains(r"^\s*(?:RT|rt):? @"),
        "deleted_author": user == "[deleted]",
        "removed": pl.any_horizontal(text == removed for removed in REMOVED_TEXTS),
        "bot": user.is_in(BOTS),
        "no_author": user.fill_null("") == "",
        "no_text": is_blank(text),
    }
    if "language" in columns:
        code = pl.col("language").str.to_lowercase()
        other = code.str.contains(_LANGUAGE_CODE) & ~code.str.contains(_MAY_BE_ENGLISH)
        checks["not_english"] = other
    for marked in columns.intersection(REASONS):
        checks[marked] = checks[marked] | pl.col(marked) if marked in checks else pl.col(marked)
    return {reason: checks[reason] for reason in REASONS if reason in checks}
