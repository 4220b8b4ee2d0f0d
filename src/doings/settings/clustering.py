"""Settings of the k-means sweep."""

from pydantic import Field, PositiveInt

from doings.settings.base import Section


class ClusteringSettings(Section):
    max_phrases: int = Field(500_000, ge=10)
    """Most phrases that the clusters are fitted on. The rest go to their nearest cluster."""
    steps: PositiveInt = 6
    """Lloyd's steps at each k. More give slightly tighter clusters."""
    silhouette_phrases: PositiveInt = 5000
    """How many phrases the silhouette is averaged over."""
