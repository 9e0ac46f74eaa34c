"""Team codes and game ids, as people type them."""

import re

from gridwire_nfl.teams import FRANCHISES, franchise, schedule_code

_TYPED_GAME_ID = re.compile("([0-9]{4})_([0-9]{1,2})_([A-Za-z]{2,3})_([A-Za-z]{2,3})")


def team_codes(typed: str | None) -> list[str] | None:
    """Every code of the franchise, so that any of them finds it in any season."""
    if typed is None:
        return None
    today = franchise(typed.upper())
    return [today, *(code for code in FRANCHISES if franchise(code) == today)]


def game_ids(typed: str) -> list[str]:
    """The ids that it may mean. The codes as they were typed come first, since a game may be stored under them."""
    if not (found := _TYPED_GAME_ID.fullmatch(typed)):
        return []
    season, week, away, home = (part.upper() for part in found.groups())
    literal = f"{season}_{week:0>2}_{away}_{home}"
    scheduled = f"{season}_{week:0>2}_{schedule_code(away, int(season))}_{schedule_code(home, int(season))}"
    return [literal] if literal == scheduled else [literal, scheduled]
