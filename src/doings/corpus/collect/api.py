"""Single requests to X through tweepy, and what each kind of failure means."""

import logging
import os
import re
import time
from collections.abc import Callable
from typing import Any

import requests
import tweepy

from doings.corpus.collect.ledger import CapReached, Ledger, NotBought, Reply
from doings.errors import InputError
from doings.progress import progress
from doings.settings.collect import CollectSettings

TOKEN_VARIABLE = "X_BEARER_TOKEN"
TERMS = (
    "About to buy posts from X. Its developer terms prohibit profiling individuals and inferring "
    "their health, politics, religion and the like. Predictions and value scores for single users "
    "come close to both: read docs/collection.md, and check what your agreement allows."
)
_RETRY_PAUSES = (1, 2, 4, 8, 16)
_MAX_RATE_LIMIT_WAITS = 5
_MAX_REFUSALS_IN_A_ROW = 10
_RATE_WINDOW_SECONDS = 15 * 60
_RESUME = "What was bought is kept; run the same command to go on."
_REMEDIES = {
    401: f"X did not accept the token. Check {TOKEN_VARIABLE}.",
    402: "X asks for payment. Add credit to the account.",
    403: "X denies this app access. Check its plan, which may not include `search: all`.",
    429: "The account has reached X's monthly usage cap. Wait for the next billing cycle.",
}

log = logging.getLogger(__name__)
logging.getLogger("tweepy.client").setLevel(logging.INFO)  # at DEBUG it prints the token

Send = Callable[..., requests.Response]


class Refused(NotBought):
    """X will not answer this one request, though it may answer others."""

    verdict = "refused"


class Api:
    def __init__(self, settings: CollectSettings, ledger: Ledger) -> None:
        self._settings = settings
        self._ledger = ledger
        self._client: tweepy.Client | None = None
        self._refusals_in_a_row = 0

    def buy(self, kind: str, subject: str, send: Send, *, most: int, price: int) -> Reply:
        """Send a request for at most `most` items, and store its reply before returning it."""
        if most * price > self._ledger.left:
            raise CapReached  # before the token is asked for: a finished study needs none
        client = self._client = self._client or _connect(self._settings)
        pauses, waits = iter(_RETRY_PAUSES), 0
        while True:
            request = self._ledger.reserve(kind, subject, most * price)
            try:
                response = send(client)
                reply = response.json()
            except tweepy.HTTPException as error:
                self._ledger.settle(request, 0)  # X charges by the item returned
                if _is_rate_limit(error.response) and waits < _MAX_RATE_LIMIT_WAITS:
                    waits += 1
                    _wait_out_rate_limit(error.response, waits)
                    continue
                failure = self._transient_failure(error.response)
            except requests.RequestException as error:
                if _never_sent(error):
                    self._ledger.settle(request, 0)
                failure = type(error).__name__
            else:
                cost = len(reply.get("data") or ()) * price
                self._ledger.settle(request, cost, response.content.decode())
                self._refusals_in_a_row = 0
                return dict(reply)
            if (pause := next(pauses, None)) is None:
                raise InputError(f"X keeps failing ({failure}). {_RESUME}")
            log.warning("X failed (%s). Trying again in %d s.", failure, pause)
            time.sleep(pause)

    def _transient_failure(self, response: requests.Response) -> str:
        """Describe a failure that is worth retrying. Any other is raised."""
        status = f"status {response.status_code}"
        if response.status_code >= 500:
            return status
        if _is_rate_limit(response):
            raise InputError(
                f"X's rate limit does not clear. Is the token used elsewhere? {_RESUME}"
            )
        if response.status_code in _REMEDIES:
            raise InputError(f"{_REMEDIES[response.status_code]} ({status}) {_RESUME}")
        self._refusals_in_a_row += 1
        if self._refusals_in_a_row >= _MAX_REFUSALS_IN_A_ROW:
            raise InputError(f"X refuses every request ({status}). Check `collect.api_url`.")
        raise Refused


class _Session(requests.Session):
    """tweepy fixes the host and sets no timeout."""

    def __init__(self, settings: CollectSettings) -> None:
        super().__init__()
        self._settings = settings

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        url = self._settings.api_url + url[url.index("/2/") :]
        options |= {"timeout": self._settings.timeout_seconds, "allow_redirects": False}
        return super().request(method, url, *args, **options)


def _connect(settings: CollectSettings) -> tweepy.Client:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    # An HTTP library would quote a malformed header, token and all, in its error.
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(
            f"Collection needs your X bearer token, and nothing else, in the environment variable "
            f"{TOKEN_VARIABLE}."
        )
    log.warning(TERMS)
    client = tweepy.Client(token, return_type=requests.Response)
    client.session = _Session(settings)
    return client


def _is_rate_limit(response: requests.Response) -> bool:
    """A 429 can also be the monthly cap, which only its body shows."""
    is_cap = "usage-capped" in response.text or "UsageCapExceeded" in response.text
    return response.status_code == 429 and not is_cap


def _never_sent(error: requests.RequestException) -> bool:
    """Whether connecting failed, which urllib3 reports as the `reason` of a retry error."""
    return isinstance(error, requests.ConnectionError) and hasattr(error.args[0], "reason")


def _wait_out_rate_limit(response: requests.Response, waits: int) -> None:
    until_reset = int(response.headers.get("x-rate-limit-reset", 0)) - int(time.time()) + 1
    # Without a reset time ahead, longer and longer pauses cover a whole window.
    seconds = min(until_reset if until_reset > 0 else 4**waits, _RATE_WINDOW_SECONDS + 1)
    log.warning("X's rate limit is reached. Waiting %d s.", seconds)
    for _ in progress(range(seconds), label="Waiting for the rate limit", unit="s"):
        time.sleep(1)
