from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_mlb.feeds import open_source
from tests.mlb.support import HOUR, START, Topic


@pytest.fixture
def mlb(upstream):
    return MlbLeague(upstream)


@pytest.fixture
def final(mlb):
    game = mlb.add(START)
    game.finish()
    return game


@pytest.fixture
def clock():
    """Four hours after the first pitch, until a test moves it."""
    return SimpleNamespace(now=START + 4 * HOUR)


@pytest.fixture
def topic():
    return Topic()


@pytest.fixture
async def started(mlb, clock, topic):
    """Opens a source, as a lane does when it starts."""
    async with AsyncExitStack() as stack:

        async def start(as_of=None, **values):
            settings = Settings(**mlb.settings | {"leagues": "nfl,mlb", "simulated": True} | values).of_league("mlb")
            runtime = Runtime(settings, clock=lambda: clock.now, broker=topic)
            return await stack.enter_async_context(open_source(runtime, as_of))

        yield start
