"""The one parser of providers' status tokens. It is strict, because a wrong final is worse than a late one."""

from gridwire_schemas.games import Status

_TOKENS = {
    "SCHEDULED": Status.SCHEDULED,
    "PREGAME": Status.SCHEDULED,
    "IN_PROGRESS": Status.IN_PROGRESS,
    "END_PERIOD": Status.IN_PROGRESS,
    "HALFTIME": Status.HALFTIME,
    "DELAYED": Status.DELAYED,
    "POSTPONED": Status.POSTPONED,
    "CANCELED": Status.CANCELED,
    "CANCELLED": Status.CANCELED,
    "FINAL": Status.FINAL,
}


def parse_status(token: object, completed: object = None) -> Status:
    """`completed` is the provider's own flag, where it has one."""
    if not isinstance(token, str) or not token.isascii():
        return Status.UNKNOWN
    word = token.strip().upper().removeprefix("STATUS_")
    # Only this exact spelling has been seen from a provider, so no other may end a game.
    status = Status.FINAL if word == "FINAL_OVERTIME" else _TOKENS.get(word.replace(" ", "_").replace("-", "_"))
    if status is None or (status is Status.FINAL and completed is not None and completed is not True):
        return Status.UNKNOWN
    return status
