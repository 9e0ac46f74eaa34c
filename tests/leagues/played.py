"""A deployment in which both leagues have played every awkward kind of game."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from gridwire_local.simulator import nba
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_local.simulator.server import Upstream
from gridwire_schemas.leagues import ALL_STAR, CUP_FINAL, POSTSEASON
from tests.support.leagues import league_world, states_of

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
FIRST_PITCH = datetime(2025, 6, 10, 17, 5, tzinfo=UTC)
MARKUP = "<img src=x onerror=alert(1)>"


def _basketball(served):
    league = nba.League(days=2)
    first, second = league.clubs[:2]
    start = league.matches[0].tip_off
    postponed, overdue = league.day(2)
    makeup = league.postpone(postponed, start + 5 * DAY)
    kinds = (CUP_FINAL, ALL_STAR, POSTSEASON)
    cup, _, playoff = (league.add(first, second, start + (7 + at) * DAY, kind) for at, kind in enumerate(kinds))
    tables = nba.tables(league, [match for match in league.matches if match is not overdue])
    for line in tables.rows["player_stats"]:
        if line["athlete_id"] == first.roster[0].player_id:
            line["athlete_display_name"] = MARKUP
    return SimpleNamespace(
        served=served,
        league=league,
        tables=tables,
        counted=[*league.day(1), makeup],
        postponed=postponed,
        overdue=overdue,
        cup=cup,
        playoff=playoff,
    )


def _baseball(league):
    # Its second game has the lower id.
    nightcap = league.add(FIRST_PITCH + 6 * HOUR, number=2)
    opener = league.add(FIRST_PITCH)
    tie = league.add(FIRST_PITCH + DAY, ending="tie")
    spring = league.add(FIRST_PITCH - 90 * DAY, game_type="S")
    canceled = league.add(FIRST_PITCH + 4 * DAY)
    canceled.cancel()
    for game in (nightcap, opener, tie, spring):
        game.finish()
    return SimpleNamespace(league=league, opener=opener, nightcap=nightcap, tie=tie, spring=spring, canceled=canceled)


@asynccontextmanager
async def played(servers, folder, leagues):
    with Upstream() as upstream:
        basketball, baseball = _basketball(nba.NbaUpstream(upstream)), _baseball(MlbLeague(upstream))
        told = {**basketball.served.settings, **baseball.league.settings, "nba_seasons": "2026", "mlb_seasons": "2025"}
        async with league_world(servers, upstream, folder, leagues, **told) as world:
            await world.start("gateway")
            for hours in (2, 1):
                basketball.served.release(basketball.tables, datetime.now(UTC) - hours * HOUR)
                await world.refresh(league="nba")
                await world.refresh(league="mlb")
                if hours == 2:
                    basketball.corrected = basketball.tables.correct_assists(basketball.counted[0].game_id, -1)
                    baseball.corrected = baseball.opener.correct().batter
            for league in ("nba", "mlb"):
                await states_of(world, league)
            world.nba, world.mlb = basketball, baseball
            yield world


async def start_live_game(world):
    """In a season of its own, so that the others' figures stay as they are."""
    league = nba.League(teams=2, days=1, first_tip_off=datetime.now(UTC).replace(second=0, microsecond=0))
    (match,) = league.matches
    world.nba.served.release(nba.tables(league, []))
    await world.refresh(league="nba", nba_seasons=str(league.season))
    world.nba.served.show(match, None)
    await world.start("live_status", live_lane="enabled", leagues="nba", nba_seasons=str(league.season))
    return match
