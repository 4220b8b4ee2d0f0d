"""Scores and plots of classifiers, which the Yelp and MicroPEM branches share."""
