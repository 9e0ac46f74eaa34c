"""Team codes, which differ between providers, files and eras, and each team's division."""

# Each of nflverse's codes, and how the league, ESPN, Pro Football Reference and fantasy sites also spell it.
_OTHER_SPELLINGS = {
    "ARI": ("AZ", "ARZ", "CRD"),
    "BAL": ("BLT", "RAV"),
    "CLE": ("CLV",),
    "GB": ("GNB", "GBP"),
    "HOU": ("HST", "HTX"),
    "IND": ("CLT",),
    "JAX": ("JAC",),
    "KC": ("KAN", "KCC"),
    "LA": ("LAR", "RAM"),
    "LV": ("LVR", "RAI"),
    "NE": ("NWE", "NEP"),
    "NO": ("NOR", "NOS"),
    "SD": ("SDG", "SDC"),
    "SF": ("SFO",),
    "STL": ("SL",),
    "TB": ("TAM", "TBB"),
    "TEN": ("OTI",),
    "WAS": ("WSH", "WFT"),
}
# The earlier code of each franchise that moved, and its last season there.
_MOVES = {"LA": ("STL", 2015), "LAC": ("SD", 2016), "LV": ("OAK", 2019)}
_MOVED_TO = {earlier: today for today, (earlier, _) in _MOVES.items()}

FIRST_SEASON_OF_DIVISIONS = 2002
_DIVISIONS = {
    "AFC East": ("BUF", "MIA", "NE", "NYJ"),
    "AFC North": ("BAL", "CIN", "CLE", "PIT"),
    "AFC South": ("HOU", "IND", "JAX", "TEN"),
    "AFC West": ("DEN", "KC", "LAC", "LV"),
    "NFC East": ("DAL", "NYG", "PHI", "WAS"),
    "NFC North": ("CHI", "DET", "GB", "MIN"),
    "NFC South": ("ATL", "CAR", "NO", "TB"),
    "NFC West": ("ARI", "LA", "SEA", "SF"),
}
_DIVISION_OF = {team: division for division, teams in _DIVISIONS.items() for team in teams}

TEAMS = frozenset(_DIVISION_OF)
# nflverse's code for each other spelling, in the same era.
SPELLINGS = {other: code for code, others in _OTHER_SPELLINGS.items() for other in others}
# Today's code for each of a franchise's others.
FRANCHISES = _MOVED_TO | {other: _MOVED_TO.get(code, code) for other, code in SPELLINGS.items()}


def franchise(code: str) -> str:
    return FRANCHISES.get(code, code)


def division_of(code: str) -> str | None:
    return _DIVISION_OF.get(franchise(code))


def conference_of(code: str) -> str | None:
    return (division := division_of(code)) and division.partition(" ")[0]


def schedule_code(code: str, season: int) -> str:
    """The code that nflverse's schedule gives a team in a season."""
    today = franchise(code)
    earlier, last_season = _MOVES.get(today, (today, 0))
    return earlier if season <= last_season else today
