"""Settings of the MicroPEM branch."""

from typing import Literal, Self

from pydantic import Field, model_validator

from doings.settings.base import Section


class MonitorSettings(Section):
    temperature_unit: Literal["C", "F"] | None = None
    """`C` or `F`, for files whose units line and values do not show it."""
    carry_seconds: int = Field(120, ge=0)
    """A reading without temperature, humidity or flow takes the nearest one within this time."""
    min_humidity: float | None = 0
    """PM is blanked where relative humidity is below this, which is a sensor fault. `null` turns
    the check off."""
    max_humidity: float | None = 90
    """PM is blanked where relative humidity is this or more, since droplets scatter light as
    particles do. `null` turns the check off."""
    min_pm25: float | None = -50
    """PM below this is blanked: it is a fault, or a code such as -999. `null` turns the check
    off."""
    negative: Literal["keep", "zero", "blank"] = "keep"
    """What becomes of other negative PM. It is noise, so `zero` and `blank` raise the means."""
    flow_tolerance: float | None = Field(0.25, gt=0)
    """PM is blanked where flow is further than this share from the file's usual flow. `null` turns
    the check off."""
    hepa_zero: bool = False
    """Find the stretches on a HEPA filter at a file's ends, and subtract their level."""
    interpolate_seconds: int = Field(0, ge=0)
    """Fill blanked and empty PM with a straight line where the readings on both sides are at most
    this far apart."""
    folds: int = Field(5, ge=2)
    """Folds of the cross-validation on unseen participants."""

    @model_validator(mode="after")
    def _humidity_limits_leave_room(self) -> Self:
        low, high = self.min_humidity, self.max_humidity
        if low is not None and high is not None and low >= high:
            raise ValueError("`min_humidity` must be below `max_humidity`")
        return self
