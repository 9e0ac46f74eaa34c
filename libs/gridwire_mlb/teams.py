"""The thirty clubs. A club has one code in every season, so the Athletics are `ATH` in Oakland too."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Team:
    provider_id: int
    place: str
    nickname: str
    league: str
    division: str
    colour: str

    @property
    def name(self) -> str:
        return f"{self.place} {self.nickname}".strip()


TEAMS = {
    "BAL": Team(110, "Baltimore", "Orioles", "AL", "East", "#DF4601"),
    "BOS": Team(111, "Boston", "Red Sox", "AL", "East", "#BD3039"),
    "NYY": Team(147, "New York", "Yankees", "AL", "East", "#132448"),
    "TB": Team(139, "Tampa Bay", "Rays", "AL", "East", "#092C5C"),
    "TOR": Team(141, "Toronto", "Blue Jays", "AL", "East", "#134A8E"),
    "CWS": Team(145, "Chicago", "White Sox", "AL", "Central", "#27251F"),
    "CLE": Team(114, "Cleveland", "Guardians", "AL", "Central", "#002B5C"),
    "DET": Team(116, "Detroit", "Tigers", "AL", "Central", "#0A2240"),
    "KC": Team(118, "Kansas City", "Royals", "AL", "Central", "#004687"),
    "MIN": Team(142, "Minnesota", "Twins", "AL", "Central", "#031F40"),
    "ATH": Team(133, "", "Athletics", "AL", "West", "#003831"),
    "HOU": Team(117, "Houston", "Astros", "AL", "West", "#002D62"),
    "LAA": Team(108, "Los Angeles", "Angels", "AL", "West", "#BA0021"),
    "SEA": Team(136, "Seattle", "Mariners", "AL", "West", "#005C5C"),
    "TEX": Team(140, "Texas", "Rangers", "AL", "West", "#003278"),
    "ATL": Team(144, "Atlanta", "Braves", "NL", "East", "#0C2340"),
    "MIA": Team(146, "Miami", "Marlins", "NL", "East", "#00A3E0"),
    "NYM": Team(121, "New York", "Mets", "NL", "East", "#002D72"),
    "PHI": Team(143, "Philadelphia", "Phillies", "NL", "East", "#E81828"),
    "WSH": Team(120, "Washington", "Nationals", "NL", "East", "#AB0003"),
    "CHC": Team(112, "Chicago", "Cubs", "NL", "Central", "#0E3386"),
    "CIN": Team(113, "Cincinnati", "Reds", "NL", "Central", "#C6011F"),
    "MIL": Team(158, "Milwaukee", "Brewers", "NL", "Central", "#13294B"),
    "PIT": Team(134, "Pittsburgh", "Pirates", "NL", "Central", "#FDB827"),
    "STL": Team(138, "St. Louis", "Cardinals", "NL", "Central", "#BE0A14"),
    "AZ": Team(109, "Arizona", "Diamondbacks", "NL", "West", "#AA182C"),
    "COL": Team(115, "Colorado", "Rockies", "NL", "West", "#33006F"),
    "LAD": Team(119, "Los Angeles", "Dodgers", "NL", "West", "#005A9C"),
    "SD": Team(135, "San Diego", "Padres", "NL", "West", "#2F241D"),
    "SF": Team(137, "San Francisco", "Giants", "NL", "West", "#FD5A1E"),
}

_ALL_STARS = {159: "AL", 160: "NL"}
_BY_ID = {team.provider_id: code for code, team in TEAMS.items()} | _ALL_STARS
_OTHER_CODES = {
    "ARI": "AZ",
    "CHW": "CWS",
    "OAK": "ATH",
    "AS": "ATH",
    "ANA": "LAA",
    "FLA": "MIA",
    "KCR": "KC",
    "SDP": "SD",
    "SFG": "SF",
    "TBR": "TB",
    "WAS": "WSH",
    "WSN": "WSH",
    "DBACKS": "AZ",
    "OAKLANDATHLETICS": "ATH",
}


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


_SPELLINGS = _OTHER_CODES | {
    _letters(spelling): code for code, team in TEAMS.items() for spelling in (code, team.nickname, team.name)
}


def team_code(typed: str) -> str | None:
    """From a code in any provider's spelling, a nickname or a whole name."""
    return _SPELLINGS.get(_letters(typed))


def code_of_id(provider_id: int) -> str:
    """A side that is no club, such as a college in an exhibition, is known by its id."""
    return _BY_ID.get(provider_id, f"T{provider_id}")
