"""Predicting which clusters a person will report next, and scoring the predictions."""
