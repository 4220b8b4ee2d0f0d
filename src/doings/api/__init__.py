"""The Python interface: the stages of the workflow, called in a row."""
