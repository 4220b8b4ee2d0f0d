"""Settings of collection from X."""

from doings.settings.base import Section


class CollectSettings(Section):
    pass
