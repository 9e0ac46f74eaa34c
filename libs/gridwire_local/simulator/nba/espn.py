"""ESPN's answers about the simulated games."""

from collections.abc import Mapping

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.nba.boxes import SHOTS, labels_of, team_totals
from gridwire_local.simulator.nba.league import Club, Lines, Match, Player
from gridwire_nba.bounds import PLAYER_BOUNDS
from gridwire_nba.espn.summary import espn_key
from gridwire_nba.teams import TEAMS


def summary(match: Match, minute: int | None) -> Json:
    """After so many minutes of play, or with None before the start. At the game's length it is final."""
    minute = None if match.postponed or minute is None else min(minute, match.length)
    season_type, label = labels_of(match)
    competitors = []
    for side, club in match.sides:
        periods = [{"displayValue": str(points)} for points in match.periods(club, minute or 0)]
        score = str(match.score(club, minute or 0))
        competitors.append({"homeAway": side, "team": _team(club), "score": score, "linescores": periods})
    competition = {
        "date": f"{match.tip_off:%Y-%m-%dT%H:%MZ}",
        "type": {"abbreviation": label},
        "neutralSite": False,
        "status": _status(match, minute),
        "competitors": competitors,
    }
    header = {"id": match.game_id, "season": {"year": match.season, "type": season_type}, "competitions": [competition]}
    return {"header": header, "boxscore": {"teams": []} if minute is None else _box(match, match.lines(minute))}


def injuries(statuses: Mapping[Player, str]) -> Json:
    """Every team has a list, even an empty one, since a small league's answer would look cut short."""
    teams = [
        {"id": team.espn_id, "injuries": [_entry(one, status) for one, status in statuses.items() if one.team == code]}
        for code, team in TEAMS.items()
    ]
    return {"status": "success", "injuries": teams}


def _entry(player: Player, status: str) -> Json:
    athlete = {
        "displayName": player.name,
        "position": {"abbreviation": player.position},
        "links": [{"href": f"https://espn.invalid/nba/player/_/id/{player.player_id}/card"}],
    }
    details = {"type": "Ankle", "detail": "Sprain", "side": "Left"}
    return {"id": "-1", "status": status, "shortComment": "A note in prose.", "athlete": athlete, "details": details}


def _team(club: Club) -> Json:
    return {"id": club.espn_id, "abbreviation": club.code, "displayName": club.name}


def _status(match: Match, minute: int | None) -> Json:
    if minute is None:
        name = "POSTPONED" if match.postponed else "SCHEDULED"
        return {"period": 0, "displayClock": "0.0", "type": {"name": f"STATUS_{name}", "completed": False}}
    period, end = next((at, end) for at, end in enumerate(match.period_ends, start=1) if minute <= end)
    if minute < end:
        name = "IN_PROGRESS"
    elif minute == match.length:
        name = "FINAL"
    else:
        name = "HALFTIME" if period == 2 else "END_PERIOD"
    clock = f"{end - minute}:00" if minute < end else "0.0"
    return {"period": period, "displayClock": clock, "type": {"name": f"STATUS_{name}", "completed": name == "FINAL"}}


def _cells(figures: Mapping[str, float]) -> dict[str, str]:
    """By key. Shots made and attempted share a cell."""
    cells = {espn_key(stat): f"{value:g}" for stat, value in figures.items()}
    for shot in SHOTS:
        made, attempted = espn_key(f"{shot}_made"), espn_key(f"{shot}_attempted")
        cells[f"{made}-{attempted}"] = f"{cells.pop(made)}-{cells.pop(attempted)}"
    return cells


def _box(match: Match, lines: Lines) -> Json:
    teams, players = [], []
    keys = list(_cells(dict.fromkeys(PLAYER_BOUNDS, 0)))
    for _side, club in match.sides:
        totals = [{"name": key, "displayValue": cell} for key, cell in _cells(team_totals(club, lines)).items()]
        teams.append({"team": _team(club), "statistics": totals})
        athletes = [_athlete(player, club, lines) for player in club.roster]
        players.append({"team": _team(club), "statistics": [{"keys": keys, "athletes": athletes}]})
    return {"teams": teams, "players": players}


def _athlete(player: Player, club: Club, lines: Lines) -> Json:
    stats = lines[player]
    return {
        "athlete": {"id": player.player_id, "displayName": player.name, "position": {"abbreviation": player.position}},
        "starter": player in club.starters,
        "didNotPlay": not stats["minutes"],
        "ejected": False,
        "stats": list(_cells({stat: stats[stat] for stat in PLAYER_BOUNDS}).values()) if stats["minutes"] else [],
    }
