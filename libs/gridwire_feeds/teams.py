"""Team codes, which differ between providers, files and eras."""

# Today's code for each of a franchise's others.
FRANCHISES = {"STL": "LA", "LAR": "LA", "SD": "LAC", "OAK": "LV", "JAC": "JAX", "WSH": "WAS"}

# The earlier code of each franchise that moved, and its last season there.
_MOVES = {"LA": ("STL", 2015), "LAC": ("SD", 2016), "LV": ("OAK", 2019)}


def franchise(code: str) -> str:
    return FRANCHISES.get(code, code)


def schedule_code(code: str, season: int) -> str:
    """The code that nflverse's schedule gives a team in a season."""
    today = franchise(code)
    earlier, last_season = _MOVES.get(today, (today, 0))
    return earlier if season <= last_season else today
