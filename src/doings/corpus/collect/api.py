"""Single requests to X through tweepy, and what each kind of failure means."""

import logging
import os
import re
import textwrap
import time
from typing import Any
from urllib.parse import unquote

import requests
import tweepy

from doings.corpus.collect.ledger import CapReached, Ledger, NotBought, micro
from doings.corpus.collect.replies import PROFILES, Reply, is_passing_error, items, missing_fields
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
_CHANGED = "Its API may have changed, so nothing more is bought. Look for a newer doings."
_REMEDIES = {
    401: f"X did not accept the token. Check {TOKEN_VARIABLE}.",
    402: "X asks for payment. Add credit to the account.",
    403: "X denies the request. See the spending limit and the plan in X's developer console.",
    429: "The account has reached X's monthly usage cap. Wait for the next billing cycle.",
}

log = logging.getLogger(__name__)
logging.getLogger("tweepy.client").setLevel(logging.INFO)  # at DEBUG it prints the token


class Refused(NotBought):
    """X will not answer this one request, though it may answer others."""

    verdict = "refused"


class Unanswered(NotBought):
    """X has failed on this one request in two runs."""

    verdict = "unanswered"


class FieldsNotGiven(InputError):
    """X refuses or ignores the request for fields."""


class Api:
    def __init__(self, settings: CollectSettings, ledger: Ledger) -> None:
        self._settings = settings
        self._ledger = ledger
        self._client: tweepy.Client | None = None
        self._refusals_in_a_row = 0

    def buy(
        self, kind: str, subject: str, route: str, options: dict[str, str], *, most: int
    ) -> Reply:
        """Send a request that costs `most` at most, and store its reply before returning it."""
        if most > self._ledger.left:
            raise CapReached  # before the token is asked for: a finished study needs none
        client = self._client = self._client or _connect(self._settings)
        failed_before = self._ledger.failures(kind, subject) > len(_RETRY_PAUSES)
        pauses, waits = iter(_RETRY_PAUSES), 0
        while True:
            request = self._ledger.reserve(kind, subject, most)
            answered = True
            try:
                response = client.request("GET", route, options)
                reply = _body(response)
            except tweepy.HTTPException as error:
                self._ledger.settle(request, 0)  # X charges by the item returned
                if _is_rate_limit(error.response) and waits < _MAX_RATE_LIMIT_WAITS:
                    waits += 1
                    _wait_out_rate_limit(error.response, waits)
                    continue
                failure = self._transient_failure(error.response)
            except requests.RequestException as error:
                self._ledger.settle(request, 0 if _never_sent(error) else most)
                failure, answered = type(error).__name__, False
            else:
                if not is_passing_error(reply):
                    return self._accept(request, kind, reply)
                self._ledger.settle(request, 0)
                failure = _quote(response)
            if (pause := next(pauses, None)) is None:
                # One broken account must not block the study for ever.
                if failed_before and answered:
                    log.warning("X fails on one request again (%s). Going on without it.", failure)
                    raise Unanswered
                raise InputError(f"X keeps failing ({failure}). {_RESUME}")
            log.warning("X failed (%s). Trying again in %d s.", failure, pause)
            time.sleep(pause)

    def _accept(self, request: int, kind: str, reply: Reply) -> Reply:
        """Pay for a reply, and store it if it can be used."""
        per_user, per_post = micro(self._settings.usd_per_user), micro(self._settings.usd_per_post)
        cost = len(items(reply)) * (per_user if kind == PROFILES else per_post)
        cost += len(reply.get("includes", {}).get("users", ())) * per_user
        if missing := missing_fields(kind, reply):
            self._ledger.settle(request, cost)
            raise FieldsNotGiven(
                f"X's reply lacks {' and '.join(f'`{field}`' for field in missing)}, though the "
                f"request asked for it. {_CHANGED}"
            )
        self._refusals_in_a_row = 0
        return self._ledger.store(request, cost, kind, reply)

    def _transient_failure(self, response: requests.Response) -> str:
        """Describe a failure that is worth retrying. Any other is raised."""
        status, said = response.status_code, _quote(response)
        if status >= 500:
            return said
        if _is_rate_limit(response):
            raise InputError(
                f"X's rate limit does not clear ({said}). Is the token used elsewhere? {_RESUME}"
            )
        if status in _REMEDIES:
            raise InputError(f"{_REMEDIES[status]} ({said}) {_RESUME}")
        if status == 400 and re.search(r"\.fields|expansions", _reasons(response)):
            raise FieldsNotGiven(f"X refuses the fields that are needed ({said}). {_CHANGED}")
        self._refusals_in_a_row += 1
        if self._refusals_in_a_row >= _MAX_REFUSALS_IN_A_ROW:
            advice = "" if status == 400 and _reasons(response) else " Check `collect.api_url`."
            raise InputError(f"X refuses every request ({said}).{advice}")
        log.warning("X refused a request (%s). Going on without it.", said)
        raise Refused


class _Session(requests.Session):
    """tweepy fixes the host, sets no timeout, and crashes on an error of an unusual shape."""

    def __init__(self, settings: CollectSettings) -> None:
        super().__init__()
        self._settings = settings

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        url = self._settings.api_url + url[url.index("/2/") :]
        options |= {"timeout": self._settings.timeout_seconds, "allow_redirects": False}
        response = super().request(method, url, *args, **options)
        if response.status_code >= 300:
            raise tweepy.HTTPException(response, response_json={})
        return response


def bearer_token() -> str:
    return os.environ.get(TOKEN_VARIABLE, "").strip()


def _connect(settings: CollectSettings) -> tweepy.Client:
    token = bearer_token()
    # An HTTP library would quote a malformed header, token and all, in its error.
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(
            f"Collection needs your X bearer token, and nothing else, in the environment variable "
            f"{TOKEN_VARIABLE}."
        )
    log.warning(TERMS)
    client = tweepy.Client(token)
    client.session = _Session(settings)
    return client


def _body(response: requests.Response) -> Reply:
    """The reply's keys that have a value. A gateway may send JSON of any shape."""
    body = response.json()
    return {k: v for k, v in body.items() if v is not None} if isinstance(body, dict) else {}


def _quote(response: requests.Response) -> str:
    """The status and X's own reasons on one short line, without the token, which X might echo."""
    said = _reasons(response)
    for secret in (bearer_token(), unquote(bearer_token())):
        said = said.replace(secret, "[token]")
    said = textwrap.shorten(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", said), 500)
    return f"status {response.status_code}" + (f', "{said}"' if said else "")


def _reasons(response: requests.Response) -> str:
    """The title and detail of a reply and of its errors. A gateway's HTML page has none."""
    try:
        reply = _body(response)
    except requests.JSONDecodeError:
        return ""
    parts = [part for part in (reply, *reply.get("errors", ())) if isinstance(part, dict)]
    said = (part.get(key) for part in parts for key in ("title", "detail", "message"))
    return ": ".join(dict.fromkeys(map(str, filter(None, said))))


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
