"""The 30 teams. Each has ESPN's code of today in every season, so Seattle's games are under OKC."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Team:
    espn_id: str
    name: str
    conference: str
    division: str
    color: str


TEAMS = {
    "ATL": Team("1", "Atlanta Hawks", "East", "Southeast", "#C8102E"),
    "BOS": Team("2", "Boston Celtics", "East", "Atlantic", "#008348"),
    "BKN": Team("17", "Brooklyn Nets", "East", "Atlantic", "#000000"),
    "CHA": Team("30", "Charlotte Hornets", "East", "Southeast", "#008CA8"),
    "CHI": Team("4", "Chicago Bulls", "East", "Central", "#CE1141"),
    "CLE": Team("5", "Cleveland Cavaliers", "East", "Central", "#860038"),
    "DAL": Team("6", "Dallas Mavericks", "West", "Southwest", "#0064B1"),
    "DEN": Team("7", "Denver Nuggets", "West", "Northwest", "#0E2240"),
    "DET": Team("8", "Detroit Pistons", "East", "Central", "#1D428A"),
    "GS": Team("9", "Golden State Warriors", "West", "Pacific", "#FDB927"),
    "HOU": Team("10", "Houston Rockets", "West", "Southwest", "#CE1141"),
    "IND": Team("11", "Indiana Pacers", "East", "Central", "#002D62"),
    "LAC": Team("12", "LA Clippers", "West", "Pacific", "#1D428A"),
    "LAL": Team("13", "Los Angeles Lakers", "West", "Pacific", "#552583"),
    "MEM": Team("29", "Memphis Grizzlies", "West", "Southwest", "#5D76A9"),
    "MIA": Team("14", "Miami Heat", "East", "Southeast", "#98002E"),
    "MIL": Team("15", "Milwaukee Bucks", "East", "Central", "#00471B"),
    "MIN": Team("16", "Minnesota Timberwolves", "West", "Northwest", "#266092"),
    "NO": Team("3", "New Orleans Pelicans", "West", "Southwest", "#0A2240"),
    "NY": Team("18", "New York Knicks", "East", "Atlantic", "#1D428A"),
    "OKC": Team("25", "Oklahoma City Thunder", "West", "Northwest", "#007AC1"),
    "ORL": Team("19", "Orlando Magic", "East", "Southeast", "#0077C0"),
    "PHI": Team("20", "Philadelphia 76ers", "East", "Atlantic", "#1D428A"),
    "PHX": Team("21", "Phoenix Suns", "West", "Pacific", "#29127A"),
    "POR": Team("22", "Portland Trail Blazers", "West", "Northwest", "#E03A3E"),
    "SAC": Team("23", "Sacramento Kings", "West", "Pacific", "#5A2D81"),
    "SA": Team("24", "San Antonio Spurs", "West", "Southwest", "#000000"),
    "TOR": Team("28", "Toronto Raptors", "East", "Atlantic", "#D91244"),
    "UTAH": Team("26", "Utah Jazz", "West", "Northwest", "#000000"),
    "WSH": Team("27", "Washington Wizards", "East", "Southeast", "#E31837"),
}
CODE_OF_ID = {team.espn_id: code for code, team in TEAMS.items()}

_OTHER_SPELLINGS = {
    # The league's own codes, then other sites' and former ones, then short nicknames.
    "GSW": "GS",
    "NOP": "NO",
    "NYK": "NY",
    "SAS": "SA",
    "UTA": "UTAH",
    "WAS": "WSH",
    "BRK": "BKN",
    "CHO": "CHA",
    "PHO": "PHX",
    "NJ": "BKN",
    "NJN": "BKN",
    "NOH": "NO",
    "SEA": "OKC",
    "SIXERS": "PHI",
    "CAVS": "CLE",
    "MAVS": "DAL",
    "WOLVES": "MIN",
    "TRAILBLAZERS": "POR",
    "LOSANGELESCLIPPERS": "LAC",
}


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()


_SPELLINGS = {
    **{code: code for code in TEAMS},
    **{_plain(team.name): code for code, team in TEAMS.items()},
    **{_plain(team.name.split()[-1]): code for code, team in TEAMS.items()},
    **_OTHER_SPELLINGS,
}


def team_code(typed: str) -> str | None:
    """From a code, a name or a nickname, in any case."""
    return _SPELLINGS.get(_plain(typed))


def provider_code(espn_id: str, abbreviation: str | None) -> str | None:
    """None for a side that is not decided yet. The id is trusted, since abbreviations change and guests reuse them."""
    if espn_id in CODE_OF_ID:
        return CODE_OF_ID[espn_id]
    code = _plain(abbreviation or "")
    if code == "TBD" or not re.fullmatch("[1-9][0-9]*", espn_id):
        return None
    return code if re.fullmatch("[A-Z0-9]{2,8}", code) and code not in _SPELLINGS else f"T{espn_id[-7:]}"
