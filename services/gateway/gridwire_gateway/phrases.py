"""Values, in the words that a fan uses."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from gridwire_schemas.games import LEAGUE_ZONE, GameSummary, Play, Situation, Status

_ROUNDS = {"WC": "Wild Card", "DIV": "Divisional", "CON": "Conference", "SB": "Super Bowl"}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


def eastern(moment: datetime) -> str:
    local = moment.astimezone(ZoneInfo(LEAGUE_ZONE))
    return f"{local:%a %b} {local.day}, {local.hour % 12 or 12}:{local:%M %p} ET"


def start(game: GameSummary) -> str:
    return eastern(game.kickoff) if game.kickoff else f"{game.gameday:%a %b} {game.gameday.day}"


def week_name(week: int, game_type: str) -> str:
    return _ROUNDS.get(game_type, f"Week {week}")


def quarter(number: int | None) -> str:
    if number is None:
        return ""
    return f"Q{number}" if number <= 4 else "OT" if number == 5 else f"{number - 4}OT"


def progress(game: GameSummary) -> str:
    if game.status is Status.FINAL:
        return "Final/OT" if game.overtime else "Final"
    if game.status is Status.SCHEDULED:
        return start(game)
    if game.status is Status.IN_PROGRESS and game.situation and game.situation.qtr:
        return f"{quarter(game.situation.qtr)} {(game.situation.clock or '').removeprefix('0')}".strip()
    return "Status unknown" if game.status is Status.UNKNOWN else game.status.replace("_", " ").capitalize()


def down_and_spot(now: Situation | Play, game: GameSummary) -> str:
    team = now.possession if isinstance(now, Situation) else now.posteam
    if now.down not in _ORDINALS or now.yardline_100 is None or team is None:
        return ""
    other, to_go = game.away.team if team == game.home.team else game.home.team, now.yardline_100
    spot = "50" if to_go == 50 else f"{other} {to_go}" if to_go < 50 else f"{team} {100 - to_go}"
    distance = "" if now.ydstogo is None else " & Goal" if now.ydstogo >= to_go else f" & {now.ydstogo}"
    return f"{_ORDINALS[now.down]}{distance} at {spot}"


def spread(line: float | None, game: GameSummary) -> str:
    if line is None:
        return figure(None)
    return f"{game.home.team if line > 0 else game.away.team} \N{MINUS SIGN}{abs(line):g}" if line else "Even"


def figure(value: Any) -> str:
    """Unknown is a dash, never a zero."""
    if value is None:
        return "\N{EN DASH}"
    return f"{value:,g}" if type(value) in (int, float) else str(value)


def signed(value: int | None) -> str:
    return figure(None) if value is None else f"{value:+}".replace("-", "\N{MINUS SIGN}")


def without_clock(description: str | None) -> str:
    """Official text begins with the clock, which the page shows beside it."""
    return re.sub(r"^\(\d*:\d\d\) ", "", description or "")


def colour(value: str | None) -> str:
    return value if value and re.fullmatch("#[0-9A-Fa-f]{6}", value) else "#64748b"


FILTERS: dict[str, Callable[..., str]] = {
    phrase.__name__: phrase
    for phrase in (
        eastern,
        start,
        week_name,
        quarter,
        progress,
        down_and_spot,
        spread,
        figure,
        signed,
        colour,
        without_clock,
    )
}
