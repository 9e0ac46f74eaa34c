import pytest

from gridwire_local.simulator.team_tables import team_tables


@pytest.fixture
def more(league):
    """Rosters, snaps and the other tables, once week 1 has been played."""
    return team_tables(league, league.week(1))
