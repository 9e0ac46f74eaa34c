"""Whether a live game's plays and lines are the official one's.

The limits sit well outside the normal. In 224 games of 2025, ESPN and nflverse shared 99.98% of plays and agreed on
99.84% of lines, and the worst game lacked 8 plays.
"""

from collections.abc import Iterator

from gridwire_nfl.totals import Totals
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Game, Status
from gridwire_schemas.stats import PlayerLine

MOST_UNSHARED_PLAYS = 12
MOST_UNEQUAL_LINES = 0.15

# Timeouts and period markers have ids that do not join, and ESPN has no rows for tries.
_SNAPS = frozenset({"run", "pass", "punt", "field_goal", "kickoff", "qb_kneel", "qb_spike"})
_TOUCHDOWNS = ("passing_tds", "rushing_tds", "receiving_tds")
COMPARED_STATS = (
    *_TOUCHDOWNS,
    *("completions", "attempts", "passing_yards", "passing_interceptions", "sacks_suffered", "sack_yards_lost"),
    *("carries", "rushing_yards", "receptions", "targets", "receiving_yards", "fumbles_total", "fumbles_lost_total"),
    *("fg_made", "fg_att", "pat_made", "pat_att", "pt_att", "pt_yards", "def_sacks", "def_interceptions"),
    *("kickoff_returns", "kickoff_return_yards", "punt_returns", "punt_return_yards"),
)


def divergences(live: Game, official: Game) -> list[Check]:
    """A live game that never reached its final is held only to the plays that it does have."""
    found = list(_compare_plays(live, official)) if live.plays and official.plays else []
    if live.status is Status.FINAL and live.players and official.players:
        found += _compare_lines(live, official)
    return found


def lines_agree(live: PlayerLine, official: PlayerLine) -> bool:
    pairs = ((getattr(live, stat), getattr(official, stat)) for stat in COMPARED_STATS)
    return all(one == other for one, other in pairs if one is not None and other is not None)


def _compare_plays(live: Game, official: Game) -> Iterator[Check]:
    if (count := _unshared(live, official)) > MOST_UNSHARED_PLAYS:
        yield Check(code="plays", detail=f"{count} live plays are not in the official game")
    if live.status is Status.FINAL and (count := _unshared(official, live)) > MOST_UNSHARED_PLAYS:
        yield Check(code="plays", detail=f"{count} official plays were never live")


def _unshared(one: Game, other: Game) -> int:
    snaps = {
        play.play_id for play in one.plays if play.play_type in _SNAPS and (play.down or play.play_type == "kickoff")
    }
    return len(snaps - {play.play_id for play in other.plays})


def _compare_lines(live: Game, official: Game) -> Iterator[Check]:
    by_id = {line.player_id: line for line in official.players}
    pairs = [(line, by_id[line.player_id]) for line in live.players if line.player_id in by_id]
    for stat in _TOUCHDOWNS:
        moved = [one.player_id for one, other in pairs if (getattr(one, stat) or 0) != (getattr(other, stat) or 0)]
        if moved or Totals(live.players)[stat] != Totals(official.players)[stat]:
            detail = f"live and official {stat} differ for {', '.join(moved) or 'an unmatched player'}"
            yield Check(code="touchdowns", detail=detail)
    unequal = sum(not lines_agree(*pair) for pair in pairs)
    if unequal > max(MOST_UNEQUAL_LINES * len(pairs), 4):
        yield Check(code="lines", detail=f"{unequal} of {len(pairs)} player lines differ")
