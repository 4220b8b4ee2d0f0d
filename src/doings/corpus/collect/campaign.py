"""What to buy, and in which order, so that any cap gives a usable study."""

import hashlib
import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from doings.corpus.collect.ledger import CapReached, Ledger, NotBought, Reply, micro
from doings.corpus.collect.searches import MAX_LENGTH
from doings.corpus.collect.shop import MAX_PAGE, Shop, count_posts
from doings.funnel import KEPT, account
from doings.progress import progress
from doings.settings.collect import CollectSettings

# Searching could use up any cap, and leave nothing for the timelines that prediction needs.
_SEARCH_SHARE = 0.2
_ROUND_PAGES = 1000  # bounds the memory of a round

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wanted:
    """Whose timelines are worth their price."""

    valid_authors: Callable[[Sequence[Reply]], Iterable[str]]
    """The authors of the valid matches in pages of search results."""
    min_posts: int
    require_profile: bool

    def objection(self, profile: dict[str, Any] | None) -> str | None:
        """Why the user filter is sure to reject an author, if it is."""
        if profile is None:
            return "deleted_or_suspended"
        if profile.get("protected"):
            return "protected"
        if self.require_profile and not (profile.get("description") or "").strip():
            return "empty_profile"
        metrics = profile.get("public_metrics", {})
        written = metrics.get("tweet_count", metrics.get("post_count"))
        # One post is a target, and so not history.
        return "too_few_posts" if written is not None and written <= self.min_posts else None


class Campaign:
    """Alternates between searching and buying the timelines found, each in a seeded order."""

    def __init__(
        self, settings: CollectSettings, ledger: Ledger, wanted: Wanted, *, seed: int
    ) -> None:
        self._settings, self._ledger, self._wanted, self._seed = settings, ledger, wanted, seed
        self._shop = Shop(settings, ledger)
        self._searches: dict[str, str] = {}
        self._authors: dict[str, str] = {}
        self._pages: Counter[str] = Counter()

    def run(self, searches: Iterable[str]) -> pl.DataFrame:
        """Buy until all is bought or the cap is reached, and return the funnel."""
        waiting = deque(self._shuffled(searches))
        with progress(label="Collecting", unit="searches", total=len(waiting)) as bar:
            while waiting:
                self._follow(self._search_round(waiting))
                bar.update(len(self._searches) - bar.n)
        verdicts = {*self._searches.values(), *self._authors.values(), *self._shop.cut_short}
        if CapReached.verdict in verdicts:
            log.warning(
                "The spending cap of $%.2f is reached, so the study goes on with what it bought. "
                "Raise `collect.max_usd` and run again to buy more.",
                self._settings.max_usd,
            )
        log.warning("This study has spent at most $%.2f in all.", self._ledger.spent / 1e6)
        return pl.concat(
            [
                account("search", "searches", Counter(self._searches.values())),
                account("timelines", "users", Counter(self._authors.values())),
                account("replies", "pages", self._pages + self._shop.cut_short),
            ]
        )

    def _search_round(self, waiting: deque[str]) -> list[str]:
        """Search with a share of the money left, and return the new authors of valid matches."""
        stop_at = self._ledger.spent + _SEARCH_SHARE * self._ledger.left
        pages: list[Reply] = []
        while waiting and self._ledger.spent <= stop_at and len(pages) < _ROUND_PAGES:
            search = waiting.popleft()
            if len(search) > MAX_LENGTH[self._settings.search]:
                self._searches[search] = "too_long"
            else:
                self._searches[search] = self._obtain(self._shop.search, search, pages)
        return self._shuffled(set(self._wanted.valid_authors(pages)) - set(self._authors))

    def _follow(self, authors: list[str]) -> None:
        prices = self._settings
        dearest = micro(prices.usd_per_user + prices.usd_per_post * prices.posts_per_user)
        for place, author in enumerate(progress(authors, label="Timelines", unit="users")):
            try:
                if author not in self._shop.profiles:
                    # No more profiles than there may be money to follow up.
                    affordable = min(max(self._ledger.left // dearest, 1), MAX_PAGE)
                    self._shop.look_up(authors[place : place + affordable])
            except NotBought as reason:
                self._authors[author] = reason.verdict
                continue
            objection = self._wanted.objection(self._shop.profiles[author])
            self._authors[author] = objection or self._obtain(self._shop.timeline, author, [])

    def _obtain(self, buy: Callable[[str], list[Reply]], subject: str, into: list[Reply]) -> str:
        """Add the pages about a search or an author to `into`, and return its verdict."""
        try:
            pages = buy(subject)
        except NotBought as reason:
            return reason.verdict
        into += pages
        self._pages.update(KEPT if page.get("data") else "empty" for page in pages)
        if count_posts(pages):
            return KEPT
        errors = [error.get("type", "") for page in pages for error in page.get("errors", ())]
        if any(error.endswith("not-authorized-for-resource") for error in errors):
            return "protected"
        return "deleted_or_suspended" if errors else "no_posts"

    def _shuffled(self, items: Iterable[str]) -> list[str]:
        """An order that stays the same for the old items when new ones are added."""
        return sorted(
            set(items), key=lambda item: hashlib.sha256(f"{self._seed} {item}".encode()).digest()
        )
