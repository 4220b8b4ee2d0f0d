"""Personal values, read from profiles with a lexicon."""
