import pytest

from gridwire_local.simulator import nba
from tests.support.leagues import league_world


@pytest.fixture
def league():
    """Three days of two games, from 3 November 2025."""
    return nba.League()


@pytest.fixture
def tables(league):
    """The first day has been played."""
    return nba.tables(league, league.day(1))


@pytest.fixture
def match(league):
    return league.day(1)[0]


@pytest.fixture
def served(upstream):
    return nba.NbaUpstream(upstream)


@pytest.fixture
async def world(servers, upstream, served, tmp_path):
    async with league_world(servers, upstream, tmp_path, "nba", nba_seasons="2026", **served.settings) as made:
        yield made
