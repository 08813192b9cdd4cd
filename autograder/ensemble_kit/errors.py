"""The error that commands report as a plain message."""


class LabError(Exception):
    """A problem with the input, the installation or the machine; never a wrong answer."""
