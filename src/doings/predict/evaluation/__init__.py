"""Baselines, the two metrics and their intervals."""
