"""Whether a live game's plays and lines are the official one's.

Both come from one feed, so this finds a feed that changed its story, and not one that was wrong all along. The limits
leave room for the scorer's changes, each of which touches a play and two or three lines.
"""

from collections.abc import Iterator, Sequence

from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Status
from gridwire_schemas.mlb import MlbBatting, MlbGame, MlbPitching, MlbPlayerLine

MOST_UNSHARED_PLAYS = 5
MOST_UNEQUAL_LINES = 8

# The scorer gives these once the game is over.
_DECISIONS = frozenset({"wins", "losses", "saves", "holds", "blown_saves", "complete_games", "shutouts"})
_PITCHING = [stat for stat in MlbPitching.model_fields if stat not in _DECISIONS]


def divergences(live: MlbGame, official: MlbGame) -> list[Check]:
    """A live game that never reached its final is held only to the plays that it does have."""
    found = list(_compare_plays(live, official)) if live.plays and official.plays else []
    if live.status is Status.FINAL and live.batting and official.batting:
        found += _compare_lines(live, official)
    return found


def _compare_plays(live: MlbGame, official: MlbGame) -> Iterator[Check]:
    if (count := len(_turns(live) - _turns(official))) > MOST_UNSHARED_PLAYS:
        yield Check(code="plays", detail=f"{count} live plays are not in the official game")
    if live.status is Status.FINAL and (count := len(_turns(official) - _turns(live))) > MOST_UNSHARED_PLAYS:
        yield Check(code="plays", detail=f"{count} official plays were never live")


def _turns(game: MlbGame) -> set[tuple[object, ...]]:
    """Not by number, which one play that is put in would shift for all that follow."""
    return {(play.inning, play.half, play.batter_id, play.outs) for play in game.plays}


def _compare_lines(live: MlbGame, official: MlbGame) -> Iterator[Check]:
    unequal = _unequal(live.batting, official.batting, list(MlbBatting.model_fields))
    unequal += _unequal(live.pitching, official.pitching, _PITCHING)
    if unequal > MOST_UNEQUAL_LINES:
        yield Check(code="lines", detail=f"{unequal} player lines differ")


def _unequal(live: Sequence[MlbPlayerLine], official: Sequence[MlbPlayerLine], stats: Sequence[str]) -> int:
    ours, theirs = ({line.line_id: line for line in lines} for lines in (live, official))
    count = len(ours.keys() ^ theirs.keys())
    for line_id in ours.keys() & theirs.keys():
        pairs = ((getattr(ours[line_id], stat), getattr(theirs[line_id], stat)) for stat in stats)
        count += any(one != other for one, other in pairs if one is not None and other is not None)
    return count
