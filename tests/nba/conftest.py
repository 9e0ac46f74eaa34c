import pytest

from gridwire_local.simulator import nba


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
