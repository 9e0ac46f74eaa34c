"""A game's state, from a scoreboard's event or a summary's header."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from gridwire_core.feeds.values import Json, decoding, dig, identifier, objects, text, within
from gridwire_core.status import parse_status
from gridwire_nfl.espn.values import game_clock, yards_to_go
from gridwire_nfl.espn.weeks import nflverse_week
from gridwire_nfl.teams import schedule_code
from gridwire_schemas.games import LEAGUE_ZONE, UNDER_WAY, Situation, Status
from gridwire_schemas.live import LiveState

_NOT_TEAMS = frozenset({"TBD", "AFC", "NFC"})
_MOST_PERIODS = 20


def decode_event(event: Any) -> LiveState | None:
    """None for a game that does not count: preseason, the Pro Bowl, or a playoff game with an undecided team."""
    with decoding(f"event {str(dig(event, 'id'))[:20]}"):
        competition = event["competitions"][0]
        return decode_state(
            event["id"], event["season"], event["week"]["number"], competition, competition.get("situation")
        )


def team_codes(competition: Json, season: int) -> dict[str, str]:
    """By ESPN's team id."""
    return {str(side["id"]): schedule_code(side["team"]["abbreviation"], season) for side in competition["competitors"]}


def decode_state(espn_id: Any, season: Json, week: int, competition: Json, situation: Json | None) -> LiveState | None:
    year = season["year"]
    if (slot := nflverse_week(year, season["type"], week)) is None:
        return None
    sides = {side["homeAway"]: side for side in competition["competitors"]}
    codes = team_codes(competition, year)
    if any(code in _NOT_TEAMS or team_id.startswith("-") for team_id, code in codes.items()):
        return None
    away, home = (codes[str(sides[name]["id"])] for name in ("away", "home"))
    if away == home or len(competition["competitors"]) != 2:
        raise ValueError("a game needs two teams")
    start = datetime.fromisoformat(competition["date"])
    if start.year not in (year, year + 1):
        raise ValueError(f"{start:%Y-%m-%d} is not in the season of {year}")
    if identifier(espn_id) is None:
        raise ValueError("the event's id is not a number")
    token = dig(competition, "status", "type", "name")
    # A final must say that it is completed, since `state: post` also covers postponed and canceled games.
    status = parse_status(token, dig(competition, "status", "type", "completed") is True)
    fields = {
        "game_id": f"{year}_{slot[0]:02}_{away}_{home}",
        "espn_id": identifier(espn_id),
        "season": year,
        "week": slot[0],
        "game_type": slot[1],
        "gameday": start.astimezone(ZoneInfo(LEAGUE_ZONE)).date(),
        "kickoff": None if competition.get("timeValid") is False else start,
        "neutral_site": competition.get("neutralSite") is True,
        "away_team": away,
        "home_team": home,
        "status": status,
        "status_token": text(token, 60) or "",
    }
    # Games that have not been played show 0-0.
    if status in UNDER_WAY or status is Status.FINAL:
        fields |= _scores(sides, competition["status"])
    if status in UNDER_WAY:
        fields["situation"] = _situation(competition["status"], situation, codes, home, status)
    return LiveState.model_validate(fields)


def _scores(sides: Json, status: Json) -> Json:
    scores: Json = {}
    for name in ("away", "home"):
        lines = sides[name].get("linescores")
        periods = [within(line.get("value", line.get("displayValue")), 0, 99) for line in objects(lines)]
        readable = periods and None not in periods and len(periods) == len(lines) <= _MOST_PERIODS
        scores |= {
            f"{name}_score": within(sides[name].get("score"), 0, 200),
            f"{name}_periods": periods if readable else [],
        }
    period = max(within(status.get("period"), 1, _MOST_PERIODS) or 0, len(scores["home_periods"]))
    return scores | {"overtime": period > 4 or str(dig(status, "type", "detail")).endswith("OT")}


def _situation(clock: Json, now: Any, codes: dict[str, str], home: str, status: Status) -> Situation:
    # After a score the down is -1 and the spot means nothing. Halftime keeps the last down and spot.
    possession = None if status is Status.HALFTIME else codes.get(str(dig(now, "possession")))
    down = within(dig(now, "down"), 1, 4) if possession else None
    return Situation(
        qtr=within(clock.get("period"), 1, _MOST_PERIODS),
        clock=game_clock(clock.get("displayClock")),
        possession=possession if down else None,
        down=down,
        ydstogo=within(dig(now, "distance"), 0, 99) if down else None,
        yardline_100=yards_to_go(dig(now, "yardLine"), possession == home) if down else None,
        home_timeouts=within(dig(now, "homeTimeouts"), 0, 3),
        away_timeouts=within(dig(now, "awayTimeouts"), 0, 3),
        last_play=text(dig(now, "lastPlay", "text")),
    )
