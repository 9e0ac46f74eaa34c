"""ESPN's scoreboard, the second witness. It shares no id with the league, so its games are matched by day and teams."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier, objects, text, within
from gridwire_core.status import parse_status
from gridwire_mlb.bounds import MOST_RUNS
from gridwire_mlb.seasons import day_of
from gridwire_mlb.teams import team_code
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.leagues import LeagueFixture, LeagueState
from gridwire_schemas.mlb import MlbState

_MOST_EVENTS = 100
# Two starts that are closer than a game lasts may be a start and a placeholder, which show no order.
_CLEARLY_APART = timedelta(hours=2)
_BASEBALLS_OWN = {"STATUS_RAIN_DELAY": Status.DELAYED, "STATUS_SUSPENDED": Status.POSTPONED}


@dataclass(frozen=True)
class _Event:
    espn_id: str | None
    starts_at: datetime
    status: Status
    token: str
    away_score: int | None
    home_score: int | None


def witnessed(scoreboard: Json, day: date, games: Sequence[LeagueState]) -> list[MlbState]:
    """A wrong match would dispute a true score, so a game whose match is in doubt has none."""
    with decoding("ESPN's scoreboard"):
        if not isinstance(scoreboard["events"], list):
            raise TypeError("it has no list of events")
        events = at_most(_MOST_EVENTS, objects(scoreboard["events"]), "events")
    theirs: dict[tuple[str | None, ...], list[_Event | None]] = defaultdict(list)
    for event in events:
        with suppress(ChangedLayout), decoding("an event"):
            sides = {side["homeAway"]: side for side in event["competitions"][0]["competitors"]}
            teams = tuple(team_code(sides[side]["team"]["abbreviation"]) for side in ("away", "home"))
            theirs[teams].append(_read_event(event, sides))
    ours: dict[tuple[str | None, ...], list[LeagueState]] = defaultdict(list)
    for game in games:
        ours[game.away_team, game.home_team].append(game)
    return [_as_espn_has_it(*pair) for teams, its in ours.items() for pair in _pairs(its, theirs[teams], day)]


def _read_event(event: Json, sides: Json) -> _Event | None:
    """None for one that cannot be read, which still counts as a game between its teams."""
    with suppress(ChangedLayout), decoding("an event"):
        kind = event["status"]["type"]
        status = _BASEBALLS_OWN.get(kind["name"]) or parse_status(kind["name"], kind.get("completed", False))
        away, home = (within(dig(sides[side], "score"), 0, MOST_RUNS) for side in ("away", "home"))
        if status is Status.FINAL and None in (away, home):
            status = Status.UNKNOWN
        if status is not Status.FINAL and status not in UNDER_WAY:
            away = home = None
        if (start := datetime.fromisoformat(event["date"])).tzinfo:
            return _Event(identifier(event["id"]), start, status, text(kind["name"], 60) or "none", away, home)
    return None


def _pairs(games: list[LeagueState], found: list[_Event | None], day: date) -> Iterator[tuple[LeagueState, _Event]]:
    events = sorted((one for one in found if one and day_of(one.starts_at) == day), key=lambda one: one.starts_at)
    # A resumed game is listed on two days, and ESPN may have it on either.
    resumed = any(game.gameday != day or day_of(game.starts_at) != day for game in games)
    if resumed or None in found or len(events) != len(games):
        return
    games = sorted(games, key=lambda game: game.game_number)
    if len(games) == 1 or _in_one_order(games, events):
        yield from zip(games, events, strict=True)


def _in_one_order(games: list[LeagueState], events: list[_Event]) -> bool:
    if [game.game_number for game in games] != [1, 2] or events[1].starts_at - events[0].starts_at < _CLEARLY_APART:
        return False
    starts = [(game.kickoff, event.starts_at) for game, event in zip(games, events, strict=True)]
    return all(ours is None or abs(ours - theirs) < _CLEARLY_APART for ours, theirs in starts)


def _as_espn_has_it(game: LeagueState, event: _Event) -> MlbState:
    return MlbState(
        **game.model_dump(include=LeagueFixture.model_fields.keys() - {"espn_id"}),
        espn_id=event.espn_id,
        status=event.status,
        status_token=event.token,
        away_score=event.away_score,
        home_score=event.home_score,
    )
