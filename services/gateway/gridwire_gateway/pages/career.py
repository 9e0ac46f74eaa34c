"""A player's lines, added up by season and in all."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gridwire_gateway.pages.columns import Line
from gridwire_gateway.pages.weeks import Snaps
from gridwire_schemas.stats import Stats


@dataclass(frozen=True)
class Career:
    """Of the regular season, or of the playoffs."""

    seasons: dict[int, Line]
    total: Line


def career_of(lines: Sequence[Line], snaps: Sequence[Snaps], regular: bool) -> Career:
    lines = [line for line in lines if (line["game_type"] == "REG") == regular]
    snaps = [game for game in snaps if game.is_regular == regular]
    seasons = {
        season: _added_up(
            [line for line in lines if line["season"] == season], [g for g in snaps if g.season == season]
        )
        for season in sorted({line["season"] for line in lines} | {game.season for game in snaps}, reverse=True)
    }
    return Career(seasons, _added_up(lines, snaps))


def _added_up(lines: Sequence[Line], snaps: Sequence[Snaps]) -> Line:
    teams = {game.game_id: game.team for game in snaps} | {line["game_id"]: line["team"] for line in lines}
    total: dict[str, object] = {
        "games": len(teams),
        "teams": list(dict.fromkeys(team for _, team in sorted(teams.items()))),
        # A sum of the games that happen to have snaps would pass for the whole.
        "snaps": sum(game.snaps for game in snaps) if len(snaps) == len(teams) > 0 else None,
    }
    return total | {stat: total_of(stat, (line[stat] for line in lines)) for stat in (*Stats.model_fields, "points")}


def total_of(stat: str, amounts: Iterable[float | None]) -> float | None:
    """As the API's totals have it: a long is the longest, and a stat that is never known stays unknown."""
    if not (known := [amount for amount in amounts if amount is not None]):
        return None
    total = max(known) if stat.endswith("_long") else sum(known)
    return total if math.isfinite(total) else None
