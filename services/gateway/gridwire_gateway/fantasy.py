"""A week's players and defenses, scored and ranked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gridwire_gateway.priority import Priority
from gridwire_gateway.views import FantasyLine, GameView
from gridwire_schemas.scoring import Scorer, defense_stats

DEFENSE = "DST"
_OF_THE_GAME = ("game_id", "season", "week", "status", "basis", "state", "stale", "settled")


@dataclass(frozen=True)
class Entrants:
    """Who is wanted. None is anybody."""

    teams: list[str] | None
    position: str | None
    player_ids: Sequence[str] | None

    def admits(self, team: str, position: str | None, player_id: str | None) -> bool:
        is_named = self.player_ids is None or (player_id or team) in self.player_ids
        return is_named and (self.teams is None or team in self.teams) and self.position in (None, position)


def place_of(line: FantasyLine) -> tuple[float, str]:
    """Its order in the list. A cursor holds points and not a rank, so that a change to one row skips no other."""
    return -line.points, f"{line.player_id or line.team} {line.game_id}"


async def ranked(games: Sequence[GameView], scorer: Scorer, wanted: Entrants, priority: Priority) -> list[FantasyLine]:
    unranked = (row for game in games for row in _scored(game, scorer, wanted))
    rows = sorted([row async for row in priority.paced(unranked)], key=lambda row: -row["points"])
    ranks: dict[float, int] = {}
    lines = [
        FantasyLine.model_construct(rank=ranks.setdefault(row["points"], at), **row) for at, row in enumerate(rows, 1)
    ]
    return sorted(lines, key=place_of)


def _scored(game: GameView, scorer: Scorer, wanted: Entrants) -> Iterator[dict[str, Any]]:
    about = {name: getattr(game, name) for name in _OF_THE_GAME}
    for side, opponent in ((game.away, game.home), (game.home, game.away)):
        outing = about | {"team": side.team, "opponent": opponent.team}
        for line in game.players:
            if line.team == side.team and wanted.admits(side.team, line.position, line.player_id):
                who = {"player_id": line.player_id, "name": line.name, "position": line.position}
                yield outing | who | vars(scorer.player(line))
        # Before the first snap a defense would have a shutout.
        if (side.stats or opponent.stats) and wanted.admits(side.team, DEFENSE, None):
            who = {"player_id": None, "name": side.team, "position": DEFENSE}
            yield outing | who | vars(scorer.defense(defense_stats(game, side.team)))
