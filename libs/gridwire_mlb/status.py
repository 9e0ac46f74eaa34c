"""The Stats API's statuses. The parser is strict, because a wrong final is worse than a late one."""

from gridwire_schemas.games import Status

# `abstractGameState` is no use alone: it says Final of a game that is postponed, and Live of one that is warming up.
_CODES = {
    "S": Status.SCHEDULED,
    "P": Status.SCHEDULED,
    "I": Status.IN_PROGRESS,
    "M": Status.IN_PROGRESS,
    "N": Status.IN_PROGRESS,
    # Over, and not yet signed off by the scorer.
    "O": Status.IN_PROGRESS,
    "F": Status.FINAL,
    "D": Status.POSTPONED,
    # A suspended game is put off like a postponed one, sometimes for months, and no result is due meanwhile.
    "T": Status.POSTPONED,
    "U": Status.POSTPONED,
    "C": Status.CANCELED,
}


def parse_status(status: object) -> Status:
    """Of a `status` object. A forfeit is unknown, since its box score does not make its result."""
    if not isinstance(status, dict) or not isinstance(code := status.get("codedGameState"), str):
        return Status.UNKNOWN
    parsed = _CODES.get(code, Status.UNKNOWN)
    if parsed is Status.FINAL:
        finer, coarser = status.get("statusCode", "F"), status.get("abstractGameState", "Final")
        all_agree = isinstance(finer, str) and finer.startswith("F") and coarser == "Final"
        return Status.FINAL if all_agree else Status.UNKNOWN
    if code == "I" and str(status.get("detailedState")).startswith("Delayed"):
        return Status.DELAYED
    return parsed


def status_token(status: object) -> str:
    """The provider's own words, as in `FR Completed Early`."""
    fields = status if isinstance(status, dict) else {}
    words = (fields.get("statusCode") or fields.get("codedGameState"), fields.get("detailedState"))
    return ascii(" ".join(str(word)[:60] for word in words if word))[1:-1] or "none"
