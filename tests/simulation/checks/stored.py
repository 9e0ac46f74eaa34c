"""A game as a SQL reader finds it."""

import json
from dataclasses import dataclass, fields
from datetime import datetime

from tests.simulation.checks.content import CONTENT_COLUMNS, STATS, Content


@dataclass(frozen=True)
class StoredGame:
    game_id: str
    version: int
    revision: int
    status: str
    settled: bool
    superseded_by: str | None
    espn_id: str | None
    stadium: str
    season: int
    week: int
    away_team: str
    home_team: str
    failed_checks: list
    overtime: bool | None
    spread_line: float | None
    kickoff: datetime | None
    content: Content

    @property
    def is_final(self):
        return self.status == "final"


_COLUMNS = ", ".join(field.name for field in fields(StoredGame)[:-1])
_GAMES = f"select {_COLUMNS}, away_score, home_score, {CONTENT_COLUMNS} from nfl.games g order by game_id"


def stored_games(postgres):
    games = {}
    for *columns, away, home, players, teams, plays, drives in postgres.look(_GAMES):
        content = Content((away, home), json.loads(players), json.loads(teams), tuple(json.loads(plays)), drives)
        games[columns[0]] = StoredGame(*columns, content)
    return games


def flaw_in(game):
    """Of the manual's checks, those that the figures read here can show."""
    content = game.content
    for team, score in zip((game.away_team, game.home_team), content.score, strict=True):
        lines = [dict(zip(STATS, line[1:], strict=True)) for line in content.players.values() if line[0] == team]
        if not lines or team not in content.teams:
            return f"{team} lacks its lines"
        total = {stat: sum(line[stat] or 0 for line in lines) for stat in STATS}
        for stat, teams in zip(STATS[:3], content.teams[team], strict=False):
            if teams is not None and any(line[stat] is not None for line in lines) and teams != total[stat]:
                return f"{team}'s players have {total[stat]} {stat}, and the team {teams}"
        points = 6 * (total["rushing_tds"] + total["receiving_tds"]) + total["pat_made"] + 3 * total["fg_made"]
        if score - points not in (0, 2, 4):
            return f"{team} has {score} points, and its lines {points}"
    if content.plays[0] and content.plays[-2:] != content.score:
        return f"its plays reach {content.plays[-2:]}, and its score is {content.score}"
    if bool(content.drives) != bool(content.plays[0]):
        return f"it has {content.plays[0]} plays and {content.drives} drives"
    return None
