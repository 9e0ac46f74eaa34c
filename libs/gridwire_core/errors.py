"""Errors, typed by what the caller should do."""


class GridwireError(Exception):
    """Its message is written for the person who runs Gridwire."""


class Outage(GridwireError):
    """Something we depend on is away. The same work will succeed later, so retry."""


class Poison(GridwireError):
    """This input can never be handled, so do not retry."""
