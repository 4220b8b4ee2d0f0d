"""The saved model of a study, and its use on people who were not in it."""
