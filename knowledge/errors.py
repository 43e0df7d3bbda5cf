class Refused(Exception):
    """A change cannot be made; the message says why, in the user's language."""

    code = "refused"
