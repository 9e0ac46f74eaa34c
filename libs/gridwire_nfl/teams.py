"""Team codes, which differ between providers, files and eras."""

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

TEAMS = frozenset(
    (
        *("ARI", "ATL", "BAL", "BUF", "CAR", "CHI", "CIN", "CLE", "DAL", "DEN", "DET", "GB", "HOU", "IND", "JAX", "KC"),
        *("LA", "LAC", "LV", "MIA", "MIN", "NE", "NO", "NYG", "NYJ", "PHI", "PIT", "SEA", "SF", "TB", "TEN", "WAS"),
    )
)
# nflverse's code for each other spelling, in the same era.
SPELLINGS = {other: code for code, others in _OTHER_SPELLINGS.items() for other in others}
# Today's code for each of a franchise's others.
FRANCHISES = _MOVED_TO | {other: _MOVED_TO.get(code, code) for other, code in SPELLINGS.items()}


def franchise(code: str) -> str:
    return FRANCHISES.get(code, code)


def schedule_code(code: str, season: int) -> str:
    """The code that nflverse's schedule gives a team in a season."""
    today = franchise(code)
    earlier, last_season = _MOVES.get(today, (today, 0))
    return earlier if season <= last_season else today
