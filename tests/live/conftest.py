import pytest

from gridwire_local.simulator import nflverse


@pytest.fixture
def match(today):
    return today.week(1)[0]


@pytest.fixture
async def scheduled(running, today):
    """Today's games are published as a schedule, and none has kicked off."""
    running.values["seasons"] = str(today.season)
    await running.release(nflverse.tables(today, []))
    return running
