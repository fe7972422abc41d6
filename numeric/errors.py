"""The error for arguments that make no sense."""

from boxproof.errors import BoxproofError


class ArgumentError(BoxproofError, ValueError):
    """The message names the hypothesis that the arguments break."""
