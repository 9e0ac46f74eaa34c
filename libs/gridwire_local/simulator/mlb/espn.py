"""A game as ESPN's scoreboard tells it."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.mlb.ballgame import Ballgame
from gridwire_mlb.seasons import day_of

_CODES = {"AZ": "ARI", "CWS": "CHW"}
_STATUSES = {
    "S": "SCHEDULED",
    "P": "SCHEDULED",
    "I": "IN_PROGRESS",
    "O": "FINAL",
    "F": "FINAL",
    "D": "POSTPONED",
    "U": "SUSPENDED",
    "C": "CANCELED",
}


def events(game: Ballgame) -> Iterator[tuple[date, Json]]:
    """A game that is made up is a new event."""
    for moves, start in enumerate(game.postponed_from):
        yield day_of(start), _event(game, moves, start, "POSTPONED", (0, 0))
    status = _STATUSES.get(game.code[0], "UNKNOWN")
    yield game.gameday, _event(game, len(game.postponed_from), game.start, status, game.score)


def _event(game: Ballgame, moves: int, start: datetime, status: str, score: tuple[int, int]) -> Json:
    competitors = [
        {"homeAway": side, "team": {"abbreviation": _CODES.get(club.code, club.code)}, "score": str(runs)}
        for side, club, runs in zip(("away", "home"), (game.away, game.home), score, strict=True)
    ]
    return {
        "id": f"4{moves}{game.game_id}",
        "date": f"{start.astimezone(UTC):%Y-%m-%dT%H:%MZ}",
        "status": {"type": {"name": f"STATUS_{status}", "completed": status == "FINAL"}},
        "competitions": [{"competitors": competitors}],
    }
