"""What users catch."""


class AntecedeError(Exception):
    """A fault that the user can mend. The message names the cause, the place and the remedy."""


class AntecedeWarning(UserWarning):
    """The work went on, but something was lost or looks wrong."""
