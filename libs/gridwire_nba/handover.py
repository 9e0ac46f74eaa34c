"""Whether a live game's lines are the official one's.

The official files are made from ESPN, so this finds a box that was mangled or mixed up on its way, and cannot find
one that ESPN had wrong. The limits leave room for the scorer's corrections, which move a rebound or an assist.
"""

from gridwire_nba.parts import took_the_floor
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Status
from gridwire_schemas.nba import NbaGame, NbaPlayerLine, NbaStats

MOST_UNEQUAL_LINES = 6
# One basket, given to a teammate.
MOST_MOVED_POINTS = 3
_COMPARED = (*NbaStats.model_fields, "points", "rebounds")


def divergences(live: NbaGame, official: NbaGame) -> list[Check]:
    """A live game that never reached its final has nothing that must still hold."""
    if live.status is not Status.FINAL or not live.players or not official.players:
        return []
    before, after = _by_player(live), _by_player(official)
    found = []
    moved = [
        player
        for player in sorted(before.keys() | after.keys())
        if abs(_points(before.get(player)) - _points(after.get(player))) > MOST_MOVED_POINTS
    ]
    if moved:
        players = ", ".join(player_id for _team, player_id in moved)
        found.append(Check(code="scorers", detail=f"live and official points differ for {players}"))
    shared = before.keys() & after.keys()
    unequal = sum(not lines_agree(before[player], after[player]) for player in shared)
    if unequal > MOST_UNEQUAL_LINES:
        found.append(Check(code="lines", detail=f"{unequal} of {len(shared)} player lines differ"))
    return found


def lines_agree(live: NbaPlayerLine, official: NbaPlayerLine) -> bool:
    pairs = ((getattr(live, stat), getattr(official, stat)) for stat in _COMPARED)
    return all(one == other for one, other in pairs if one is not None and other is not None)


def _by_player(game: NbaGame) -> dict[tuple[str, str], NbaPlayerLine]:
    lines = took_the_floor(game.players, game.away.team) + took_the_floor(game.players, game.home.team)
    return {(line.team, line.player_id): line for line in lines}


def _points(line: NbaPlayerLine | None) -> int:
    return (line.points or 0) if line else 0
