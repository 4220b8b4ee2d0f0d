"""Turning texts into unit vectors with a sentence-transformers model."""
