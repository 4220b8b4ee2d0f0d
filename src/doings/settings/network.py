"""Settings of the paper's network."""

from doings.settings.base import Section


class NetworkSettings(Section):
    pass
