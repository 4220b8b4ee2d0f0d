"""Settings of the MicroPEM branch."""

from typing import Literal

from pydantic import Field

from doings.settings.base import Section


class MonitorSettings(Section):
    temperature_unit: Literal["C", "F"] | None = None
    """`C` or `F`, for files whose units line and values do not show it."""
    max_humidity: float | None = Field(90, gt=0)
    """PM is blanked where relative humidity is this or more, since droplets scatter light as
    particles do. `null` turns the check off."""
    negative: Literal["keep", "zero", "blank"] = "keep"
    """What becomes of PM between -50 and 0. It is noise, so `zero` and `blank` raise the means."""
    flow_tolerance: float | None = Field(0.25, gt=0)
    """PM is blanked where flow is further than this share from the file's usual flow. `null` turns
    the check off."""
    hepa_zero: bool = False
    """Find the stretches on a HEPA filter at a file's ends, and subtract their level."""
    interpolate_seconds: int = Field(0, ge=0)
    """Fill blanked and empty PM with a straight line where the readings on both sides are at most
    this far apart."""
