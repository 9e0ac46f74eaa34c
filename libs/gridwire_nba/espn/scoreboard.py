"""A game's state, from a scoreboard's event or a summary's header."""

import re
from collections import defaultdict
from datetime import datetime
from typing import Any

from gridwire_core.feeds.days import Board
from gridwire_core.feeds.failures import ChangedLayout, TooLarge
from gridwire_core.feeds.values import Json, decoding, dig, identifier, objects, text, whole, within
from gridwire_nba.fixtures import game_type_of, numbered, require_possible, went_to_overtime
from gridwire_nba.seasons import QUARTERS, gameday_of
from gridwire_nba.status import END_OF_PERIOD, parse_status
from gridwire_nba.teams import provider_code
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.leagues import ALL_STAR, PRESEASON, LeagueState
from gridwire_schemas.nba import NbaSituation, NbaState
from gridwire_schemas.releases import Held

# A day has 15 games at most.
MOST_EVENTS = 100
_MOST_PERIODS = 20
_CLOCK = re.compile(r"[0-9]{1,2}(:[0-5][0-9]|\.[0-9])")


def decode_board(scoreboard: Json) -> Board:
    """An event that cannot be read costs only itself."""
    if not isinstance(events := scoreboard.get("events"), list):
        raise ChangedLayout("ESPN's scoreboard has no list of events")
    if len(events) > MOST_EVENTS:
        raise TooLarge(f"ESPN's scoreboard has {len(events):,} events, and the limit is {MOST_EVENTS}")
    tellings: dict[str, list[LeagueState]] = defaultdict(list)
    unreadable = []
    for event in events:
        try:
            if state := decode_event(event):
                tellings[state.game_id].append(state)
        except ChangedLayout as error:
            unreadable.append(Held(unit=identifier(dig(event, "id")) or "no id", reason=f"malformed: {error}"))
    if unreadable and len(unreadable) == len(events) > 1:
        raise ChangedLayout(f"none of the events on ESPN's scoreboard can be read: {unreadable[0].reason}")
    states = []
    for game_id, (first, *others) in tellings.items():
        if all(other == first for other in others):
            states.append(first)
        else:
            unreadable.append(Held(unit=game_id, reason="malformed: the scoreboard tells of it twice, and differs"))
    return Board(numbered(states), unreadable)


def decode_event(event: Any) -> NbaState | None:
    """None for a game that the official schedule would not have: one of the preseason, or with an undecided side."""
    with decoding(f"event {ascii(dig(event, 'id'))[:20]}"):
        state = decode_state(event)
    return None if state is None or state.game_type == PRESEASON else state


def decode_state(event: Json, game_type: str | None = None) -> NbaState | None:
    """A summary's header lacks what tells the Cup final from another game, so it is given its type."""
    competition = event["competitions"][0]
    sides = {side["homeAway"]: side for side in competition["competitors"]}
    if len(competition["competitors"]) != 2:
        raise ValueError("a game needs two teams")
    away, home = code_of(sides["away"]["team"]), code_of(sides["home"]["team"])
    if away is None or home is None:
        return None
    if game_type is None:
        headline = " ".join(text(note.get("headline")) or "" for note in objects(competition.get("notes")))
        label = text(dig(competition, "type", "abbreviation"))
        game_type = game_type_of(whole(event["season"]["type"]), label, headline, (away, home))
    start = datetime.fromisoformat(competition["date"])
    if start.tzinfo is None:
        raise ValueError("its start has no time zone")
    is_timed = competition.get("timeValid", event.get("timeValid")) is not False
    game_id = identifier(event["id"])
    state = NbaState.model_validate(
        {
            "game_id": game_id,
            "espn_id": game_id,
            "season": event["season"]["year"],
            "game_type": game_type,
            "gameday": gameday_of(start),
            "kickoff": start if is_timed else None,
            "neutral_site": competition.get("neutralSite") is True,
            "away_team": away,
            "home_team": home,
            "away_name": text(sides["away"]["team"].get("displayName"), 100),
            "home_name": text(sides["home"]["team"].get("displayName"), 100),
            **_progress(competition["status"], sides["away"], sides["home"], game_type),
        }
    )
    require_possible(state)
    return state


def code_of(team: Json) -> str | None:
    if (espn_id := whole(team["id"])) is None:
        raise ValueError("a team's id is no number")
    return provider_code(str(espn_id), text(team.get("abbreviation"), 20))


def _progress(told: Json, away: Json, home: Json, game_type: str) -> Json:
    token = told["type"]["name"]
    status = parse_status(token, told["type"].get("completed"))
    progress: Json = {"status": status, "status_token": text(token, 60) or "none"}
    if status not in (*UNDER_WAY, Status.FINAL, Status.UNKNOWN):
        return progress
    away_score, home_score = within(away.get("score"), 0, 300), within(home.get("score"), 0, 300)
    away_periods, home_periods = _periods(away), _periods(home)
    period = within(told.get("period"), 1, _MOST_PERIODS) or len(away_periods) or None
    progress |= {"away_score": away_score, "home_score": home_score}
    progress |= {"away_periods": away_periods, "home_periods": home_periods}
    if status is Status.FINAL:
        is_decided = away_score and home_score and away_score != home_score
        is_early = period is not None and period < QUARTERS and game_type != ALL_STAR
        if is_decided and not is_early:
            return progress | {"overtime": went_to_overtime(game_type, period)}
        return progress | {"status": Status.UNKNOWN}
    if period is None:
        return progress
    clock = text(told.get("displayClock"), 10) or ""
    situation = NbaSituation(
        period=period,
        clock=clock if _CLOCK.fullmatch(clock) else None,
        period_over=token == END_OF_PERIOD or status is Status.HALFTIME,
    )
    return progress | {"overtime": period > QUARTERS, "situation": situation}


def _periods(side: Json) -> list[int]:
    """Empty unless all can be read, since a gap would move the later ones."""
    listed = side.get("linescores")
    points = [within(one.get("value", one.get("displayValue")), 0, 99) for one in objects(listed)]
    known = [value for value in points if value is not None]
    return known if known and len(known) == len(listed or []) <= _MOST_PERIODS else []
