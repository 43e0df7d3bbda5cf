class Refused(Exception):
    """A change to labels or models cannot be made; the message says why."""

    code = "refused"
