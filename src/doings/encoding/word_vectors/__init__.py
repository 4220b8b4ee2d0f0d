"""Tokens and word vectors, for the paper's network and the values."""
