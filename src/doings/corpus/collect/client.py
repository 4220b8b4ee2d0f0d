"""Searches, profiles and timelines: from the store where they are there, else from X."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

import requests
import tweepy

from doings.corpus.collect.api import Api, Send
from doings.corpus.collect.ledger import Ledger, NotBought, Reply, micro
from doings.settings.collect import CollectSettings

SEARCH_KINDS = ("search/recent", "search/all")
TIMELINE, PROFILES = "timeline", "profiles"
MAX_PAGE = 100

_POST_FIELDS = ["author_id", "created_at", "lang", "note_tweet", "referenced_tweets"]
_USER_FIELDS = ["description", "protected", "public_metrics"]
_FIRST_POST = "2006-03-21T00:00:00Z"  # without a start, the archive search covers only 30 days
_MAX_EMPTY_PAGES_IN_A_ROW = 40  # more than a whole timeline of reposts gives


class Client:
    def __init__(self, settings: CollectSettings, ledger: Ledger) -> None:
        self._settings = settings
        self._ledger = ledger
        self._api = Api(settings, ledger)
        self.profiles = stored_profiles(ledger)
        self.cut_short: Counter[str] = Counter()
        """Searches and timelines whose later pages were not bought, by reason."""

    def search(self, search: str) -> list[Reply]:
        kind, limit = f"search/{self._settings.search}", self._settings.posts_per_query
        endpoint = _search_archive if kind == "search/all" else tweepy.Client.search_recent_tweets
        send = partial(endpoint, query=search)
        return self._paginate(kind, search, send, cursor="next_token", limit=limit, min_page=10)

    def timeline(self, author: str) -> list[Reply]:
        send = partial(tweepy.Client.get_users_tweets, id=author, exclude="retweets")
        limit, cursor = self._settings.posts_per_user, "pagination_token"
        return self._paginate(TIMELINE, author, send, cursor=cursor, limit=limit, min_page=5)

    def look_up(self, authors: Sequence[str]) -> None:
        """Add up to 100 authors to `profiles`."""
        if new := [author for author in authors if author not in self.profiles]:
            reply = self._api.buy(
                PROFILES,
                ",".join(new),
                partial(tweepy.Client.get_users, ids=new, user_fields=_USER_FIELDS),
                most=len(new),
                price=micro(self._settings.usd_per_user),
            )
            self.profiles |= _profiles_in(new, reply)

    def _paginate(
        self, kind: str, subject: str, send: Send, *, cursor: str, limit: int, min_page: int
    ) -> list[Reply]:
        price = micro(self._settings.usd_per_post)
        pages = self._ledger.pages(kind, subject)
        while not _is_finished(pages) and (wanted := limit - count_posts(pages)) >= min_page:
            size = max(min(wanted, MAX_PAGE, self._ledger.left // price), min_page)
            after = {cursor: pages[-1]["meta"]["next_token"]} if pages else {}
            ask = partial(send, max_results=size, tweet_fields=_POST_FIELDS, **after)
            try:
                pages.append(self._api.buy(kind, subject, ask, most=size, price=price))
            except NotBought as reason:
                if not pages:
                    raise
                self.cut_short[reason.verdict] += 1
                break
        return pages


def stored_profiles(ledger: Ledger) -> dict[str, dict[str, Any] | None]:
    """The profile of each author who was looked up; None for a deleted or suspended one."""
    return {
        author: profile
        for subject, reply in ledger.replies(PROFILES)
        for author, profile in _profiles_in(subject.split(","), reply).items()
    }


def count_posts(pages: Sequence[Reply]) -> int:
    return sum(len(page.get("data") or ()) for page in pages)


def _search_archive(client: tweepy.Client, **options: Any) -> requests.Response:
    time.sleep(1)  # the archive allows one request a second
    return client.search_all_tweets(start_time=_FIRST_POST, **options)


def _profiles_in(asked: Sequence[str], reply: Reply) -> dict[str, dict[str, Any] | None]:
    return dict.fromkeys(asked) | {user["id"]: user for user in reply.get("data") or ()}


def _is_finished(pages: Sequence[Reply]) -> bool:
    if not pages:
        return False
    recent = pages[-_MAX_EMPTY_PAGES_IN_A_ROW:]
    stalled = len(recent) == _MAX_EMPTY_PAGES_IN_A_ROW and not count_posts(recent)
    return stalled or not pages[-1].get("meta", {}).get("next_token")
