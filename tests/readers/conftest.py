import pytest

from gridwire_local.simulator import nflverse


@pytest.fixture
async def season(running, league):
    """Every game and injury report is published."""
    await running.release(nflverse.tables(league, league.matches))
    await running.refresh("injuries")
    return running
