"""A game's figures and labels, which ESPN's answers and the files both tell."""

from gridwire_local.simulator.nba.league import Club, Lines, Match
from gridwire_nba.fixtures import LABELS, SEASON_TYPES
from gridwire_schemas.nba import NbaStats

SHOTS = ("field_goals", "three_point_field_goals", "free_throws")


def labels_of(match: Match) -> tuple[int, str]:
    """ESPN's type of season, and of game."""
    season_types = {game_type: number for number, game_type in SEASON_TYPES.items()}
    labels = {game_type: label for label, game_type in LABELS.items()}
    return season_types.get(match.game_type, 2), labels.get(match.game_type, "STD")


def team_totals(club: Club, lines: Lines) -> dict[str, float]:
    totals: dict[str, float] = {
        stat: sum(lines[player][stat] for player in club.roster) for stat in NbaStats.model_fields
    }
    totals["total_rebounds"] = totals["offensive_rebounds"] + totals["defensive_rebounds"]
    totals |= {"team_turnovers": 0, "total_turnovers": totals["turnovers"]}
    for shot in SHOTS:
        totals[f"{shot[:-1]}_pct"] = round(100 * totals[f"{shot}_made"] / (totals[f"{shot}_attempted"] or 1), 1)
    return totals
