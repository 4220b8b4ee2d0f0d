"""One reader for each format that posts come in."""
