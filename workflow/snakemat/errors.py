class SnakematError(Exception):
    """A failure whose message tells the user the cause, so it is shown without a traceback."""
