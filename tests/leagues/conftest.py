from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from gridwire_local.simulator import nba
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_mlb.seasons import day_of
from tests.support.leagues import league_world


@pytest.fixture
async def three(servers, upstream, tmp_path):
    """A deployment of every league, where one game of basketball and one of baseball have just begun."""
    start = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(minutes=5)
    basketball, served, baseball = (
        nba.League(teams=2, days=1, first_tip_off=start),
        nba.NbaUpstream(upstream),
        MlbLeague(upstream),
    )
    seasons = {"seasons": "2025", "nba_seasons": str(basketball.season), "mlb_seasons": str(day_of(start).year)}
    told = {**served.settings, **baseball.settings, **seasons}
    async with league_world(servers, upstream, tmp_path, "nfl,nba,mlb", **told) as world:
        (match,) = basketball.matches
        served.release(nba.tables(basketball, []))
        served.show(match, None)
        yield SimpleNamespace(
            world=world, basketball=basketball, served=served, match=match, ballgame=baseball.add(start)
        )
