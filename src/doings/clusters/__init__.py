"""Grouping activity phrases by spherical k-means, and describing the groups."""
