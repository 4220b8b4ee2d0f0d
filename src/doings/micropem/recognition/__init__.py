"""Recognising activity from the air: the models, their scores and their figures."""
