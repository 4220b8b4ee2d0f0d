"""The one exception that reaches users as a message instead of a traceback."""


class InputError(Exception):
    """A problem with the user's files or settings. The message names the cause and the remedy."""
