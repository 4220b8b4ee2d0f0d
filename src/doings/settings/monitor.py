"""Settings of the MicroPEM branch."""

from doings.settings.base import Section


class MonitorSettings(Section):
    pass
