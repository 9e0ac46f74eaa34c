"""ESPN's status tokens, which the official schedule also has. A wrong final is worse than a late one."""

from gridwire_core.status import parse_status as parse_token
from gridwire_schemas.games import Status

FINAL, END_OF_PERIOD = "STATUS_FINAL", "STATUS_END_PERIOD"


def parse_status(token: object, completed: object) -> Status:
    """Only the one spelling that has been seen ends a game, and only with the provider's own flag."""
    status = parse_token(token)
    if status is Status.FINAL and not (token == FINAL and completed is True):
        return Status.UNKNOWN
    return status
