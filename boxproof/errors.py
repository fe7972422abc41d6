"""The error that users see."""


class BoxproofError(Exception):
    """A bad call or bad input. The message names the place and the cause."""
