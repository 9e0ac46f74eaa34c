"""Team codes, as people type them."""

from gridwire_mlb import teams as mlb
from gridwire_nba import teams as nba
from gridwire_nfl import teams as nfl


def _franchise(typed: str) -> str | None:
    return code if (code := nfl.franchise(typed.strip().upper())) in nfl.TEAMS else None


_CODES = {"nfl": _franchise, "nba": nba.team_code, "mlb": mlb.team_code}


def team_code(league: str, typed: str) -> str | None:
    """Today's code for the team, or None if the league has none such."""
    return _CODES[league](typed)
