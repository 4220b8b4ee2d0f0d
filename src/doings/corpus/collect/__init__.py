"""Buying posts from X, within a spending cap."""
