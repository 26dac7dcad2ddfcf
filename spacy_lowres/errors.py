"""The one kind of error that is meant for users."""


class LowresError(ValueError):
    """Something the user can put right. The message names the cause, and the command prints it as one line."""
