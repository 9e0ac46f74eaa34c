"""Every league, by its name. A service takes its league from here, and imports none."""

from gridwire_core.league import League
from gridwire_mlb.league import MLB
from gridwire_nba.league import NBA
from gridwire_nfl.league import NFL
from gridwire_schemas.any_league import AnySummary

LEAGUES = {league.name: league for league in (NFL, NBA, MLB)}


def league_of(game: AnySummary) -> League:
    return LEAGUES[game.LEAGUE]
