"""Values, in the words that a fan uses."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from gridwire_gateway import reasons, rosters
from gridwire_gateway.leagues.views import LeagueListing
from gridwire_gateway.views import GameListing, GameView
from gridwire_schemas.games import CALLED_OFF, LEAGUE_ZONE, GameSummary, Play, Situation, Status
from gridwire_schemas.injuries import Injury

_ROUNDS = {"WC": "Wild Card", "DIV": "Divisional", "CON": "Conference Championships", "SB": "Super Bowl"}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_ROOFS = {"outdoors": "Outdoors", "dome": "Dome", "closed": "Roof closed", "open": "Roof open"}
_TIEBREAKS = {
    "head_to_head": "head-to-head",
    "common_games": "record in common games",
    "division_rank": "place in the division",
    "conference_points_rank": "points rank in the conference",
    "league_points_rank": "points rank in the league",
    "common_net_points": "net points in common games",
    "conference_net_points": "net points in the conference",
}
_GRAVITY: dict[str | None, int] = {"Out": 0, "Doubtful": 1, "Questionable": 2, "Probable": 3}
_PRACTICES = {"did not": "Missed", "limited": "Limited", "full": "Full"}
_STAT_NAMES = {
    "def": "",
    "pt": "punt",
    "fg": "field goals",
    "pat": "extra points",
    "tds": "touchdowns",
    "att": "attempts",
    "qb": "QB",
    "epa": "EPA",
    "rbi": "RBI",
    "ppr": "(PPR)",
    "ydstogo": "yards to go",
    "qtr": "quarter",
    "posteam": "team with the ball",
}


def eastern(moment: datetime) -> str:
    local = moment.astimezone(ZoneInfo(LEAGUE_ZONE))
    return f"{short_day(local)}, {hour(moment)}"


def hour(moment: datetime) -> str:
    local = moment.astimezone(ZoneInfo(LEAGUE_ZONE))
    return f"{local.hour % 12 or 12}:{local:%M %p} ET"


def short_day(day: date) -> str:
    return f"{day:%a %b} {day.day}"


def long_day(day: date) -> str:
    return f"{day:%A, %B} {day.day}, {day.year}"


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def start(game: GameSummary) -> str:
    return eastern(game.kickoff) if game.kickoff else short_day(game.gameday)


def week_name(week: int, game_type: str) -> str:
    return _ROUNDS.get(game_type, f"Week {week}")


def quarter(number: int | None) -> str:
    if number is None:
        return ""
    return f"Q{number}" if number <= 4 else "OT" if number == 5 else f"{number - 4}OT"


def ordinal(number: int) -> str:
    return _ORDINALS.get(number, f"{number}th")


def counted(number: int | None, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def called_off(game: GameListing | GameView | LeagueListing) -> str:
    """Empty unless it was. An operator can rule out a game that its schedule still lists."""
    if game.status in CALLED_OFF:
        return game.status.capitalize()
    return "Called off" if game.reason == reasons.CALLED_OFF and game.status is Status.SCHEDULED else ""


def progress(game: GameListing | GameView) -> str:
    if game.status is Status.IN_PROGRESS and game.situation and game.situation.qtr:
        return f"{quarter(game.situation.qtr)} {(game.situation.clock or '').removeprefix('0')}".strip()
    return status_in_words(game)


def status_in_words(game: GameListing | GameView | LeagueListing) -> str:
    if word := called_off(game):
        return word
    if game.status is Status.FINAL:
        return "Final/OT" if game.overtime else "Final"
    if game.status is Status.SCHEDULED:
        if game.state == "incomplete":
            return "No result"
        return hour(game.kickoff) if game.kickoff else "Time not set"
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


def figure(value: Any, decimals: int | None = None) -> str:
    """Unknown is a dash, never a zero."""
    if value is None:
        return "\N{EN DASH}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) not in (int, float):
        return str(value)
    return (f"{value:,g}" if decimals is None else f"{value:z,.{decimals}f}").replace("-", "\N{MINUS SIGN}")


def share(value: float | None) -> str:
    """As standings write it: .750."""
    return figure(value, 3).removeprefix("0")


def signed(value: int | None) -> str:
    return f"+{value}" if value and value > 0 else figure(value).replace(",", "")


def play_text(description: str | None) -> str:
    """Without the clock, which the page shows beside it, or the jersey numbers."""
    return re.sub(r"^\(\d*:\d\d\) |\b\d\d?-(?=[A-Z][A-Za-z]*\.)", "", description or "")


def score_text(description: str | None) -> str:
    """Also without the formation, the snapper and holder, and news of other players."""
    asides = r"\((No Huddle|Shotgun)[^)]*\) |, (Center|Holder)-[A-Za-z]+\. ?[^,.]+| \*\* Injury Update.*"
    return re.sub(asides, "", play_text(description))


def stat_name(stat: str) -> str:
    words = " ".join(filter(None, (_STAT_NAMES.get(word, word) for word in stat.split("_"))))
    return words[:1].upper() + words[1:]


def tiebreak(step: str) -> str:
    return _TIEBREAKS.get(step, step.replace("_", " "))


def roster_status(status: str | None) -> str:
    return rosters.STATUSES.get(status or "", figure(status))


def injury(text: str | None) -> str:
    """`Not injury related - resting player` becomes `Resting player`."""
    words = figure(text).removeprefix("Not injury related - ")
    return words[:1].upper() + words[1:]


def practice(status: str | None) -> str:
    short = (word for start, word in _PRACTICES.items() if (status or "").lower().startswith(start))
    return next(short, figure(status))


def gravest_first(entries: Iterable[Injury]) -> list[Injury]:
    return sorted(entries, key=lambda entry: _GRAVITY.get(entry.report_status, len(_GRAVITY)))


def spans(years: Iterable[int]) -> str:
    """Runs of years are joined, as in 2019, 2022 to 2025."""
    runs: list[list[int]] = []
    for year in sorted(years):
        if runs and runs[-1][-1] == year - 1:
            runs[-1].append(year)
        else:
            runs.append([year])
    return ", ".join(f"{run[0]}\N{EN DASH}{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def height(inches: int | None) -> str:
    return f"{inches // 12}\N{PRIME}{inches % 12}\N{DOUBLE PRIME}" if inches else figure(None)


def conditions(game: GameSummary) -> str:
    surface = game.surface and ("grass" if "grass" in game.surface else "artificial turf")
    temperature = None if game.temp is None else f"{figure(game.temp)}\N{DEGREE SIGN}F"
    wind = None if game.wind is None else f"wind {game.wind} mph"
    words = ", ".join(filter(None, (_ROOFS.get(game.roof or "", game.roof), surface, temperature, wind)))
    return words[:1].upper() + words[1:]


def colour(value: str | None) -> str:
    return value if value and re.fullmatch("#[0-9A-Fa-f]{6}", value) else "#64748b"


FILTERS: dict[str, Callable[..., object]] = {
    phrase.__name__: phrase
    for phrase in (
        *(eastern, hour, short_day, long_day, minutes, start, week_name, quarter),
        *(called_off, progress, down_and_spot, spread, play_text, score_text, conditions),
        *(ordinal, counted, figure, share, signed, spans, height, colour),
        *(stat_name, tiebreak, roster_status, injury, practice, gravest_first),
    )
}
