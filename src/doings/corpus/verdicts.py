"""Why a record that was read is not a usable post."""

import polars as pl

from doings.funnel import KEPT
from doings.io.columns import BROKEN
from doings.io.missing import may_be_blank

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


def first_reasons(records: pl.DataFrame) -> pl.DataFrame:
    """A column for each of REASONS and for KEPT, of which one is true of each record."""
    checks = _failed_checks(records)
    left, reasons = pl.repeat(True, len(records), eager=True), {}
    for reason in REASONS:
        applies = left & False
        for check in (checks.get(reason), records.get_column(reason, default=None)):
            applies = applies if check is None else applies | (left & check.fill_null(False))
        reasons[reason], left = applies, left & ~applies
    return pl.DataFrame({**reasons, KEPT: left})


def _failed_checks(records: pl.DataFrame) -> dict[str, pl.Series]:
    """The reasons that can be told from one row, besides those that its reader has marked."""
    user, text = records["user_id"], records["text"]
    # Comparing rules out nearly all texts at a fraction of the cost of a pattern.
    unusual = may_be_blank(text) | text.str.starts_with("RT") | text.str.starts_with("rt")
    checks = {
        "unreadable": records[BROKEN],
        "repost": _among(unusual, text, r"^\s*(?:RT|rt):? @"),
        "deleted_author": user == "[deleted]",
        "removed": text.is_in(REMOVED_TEXTS),
        "bot": user.is_in(BOTS),
        "no_author": user.is_null() | (user == ""),
        "no_text": text.is_null() | _among(unusual, text, r"^\s*$"),
    }
    if "language" in records:
        codes = records["language"].unique()
        code = codes.str.to_lowercase()
        other = code.str.contains(_LANGUAGE_CODE) & ~code.str.contains(_MAY_BE_ENGLISH)
        checks["not_english"] = records["language"].is_in(codes.filter(other).implode())
    return checks


def _among(suspect: pl.Series, text: pl.Series, pattern: str) -> pl.Series:
    rows = suspect.arg_true()
    return suspect.clone().scatter(rows, text.gather(rows).str.contains(pattern))
