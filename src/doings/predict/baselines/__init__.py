"""Simple predictors that a real model has to beat."""
