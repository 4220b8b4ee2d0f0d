"""Settings of collection from X."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from doings.settings.base import Section


class CollectSettings(Section):
    max_usd: float = Field(ge=0, allow_inf_nan=False)
    """The most that this study may ever spend, in US dollars, over all its runs. Required."""
    search: Literal["recent", "all"] = "recent"
    """`recent` searches the last seven days, `all` the full archive."""
    posts_per_query: int = Field(100, ge=10, le=100_000)
    """Most posts bought for a query."""
    posts_per_user: int = Field(3200, ge=5, le=3200)
    """Most posts bought from a timeline."""
    usd_per_post: float = Field(0.005, ge=0.000001, allow_inf_nan=False)
    """X's price for a post. The cap is only as right as the two prices."""
    usd_per_user: float = Field(0.01, ge=0.000001, allow_inf_nan=False)
    """X's price for a profile."""
    timeout_seconds: float = Field(30, gt=0)
    """How long a silent connection is waited for."""
    api_url: str = "https://api.x.com"
    """Where the API is. The token comes from the environment variable `X_BEARER_TOKEN`."""

    @field_validator("api_url")
    @classmethod
    def _token_travels_safely(cls, url: str) -> str:
        parts = urlsplit(url)
        on_this_machine = parts.hostname in {"localhost", "127.0.0.1", "::1"}
        if not (parts.scheme == "https" or (parts.scheme == "http" and on_this_machine)):
            raise ValueError("it must start with https://, or the token would travel unencrypted")
        return url.rstrip("/").removesuffix("/2")
