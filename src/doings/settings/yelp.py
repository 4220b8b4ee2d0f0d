"""Settings of the Yelp branch."""

from doings.settings.base import Section


class YelpSettings(Section):
    pass
