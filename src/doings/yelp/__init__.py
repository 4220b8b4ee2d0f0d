"""Recognising a daily activity in a text, learnt from Yelp's reviews."""
