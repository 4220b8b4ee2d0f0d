"""Settings of the k-means sweep."""

from doings.settings.base import Section


class ClusteringSettings(Section):
    pass
