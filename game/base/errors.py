"""The two ways in which a request can fail without being a bug."""


class BadInput(ValueError):
    """A file, dial or argument is wrong. The message is one line that names the place and the cause."""


class Unmet(Exception):
    """The request makes sense and the answer is no, as when no level fits the dials."""


class Hopeless(Unmet):
    """Trying again cannot help."""
