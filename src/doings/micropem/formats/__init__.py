"""Readers of monitor files, diaries and deployments."""
