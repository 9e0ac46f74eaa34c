import asyncio
import gc
import os
import sys
from datetime import UTC, datetime

import pytest
import uvloop
from hypothesis import settings as hypothesis_settings

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_local.simulator.server import Upstream
from gridwire_local.stack import processes
from tests.support import servers as test_servers
from tests.support.verdicts import judged
from tests.support.world import new_world

hypothesis_settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


# The longest files start first, so that no worker is left alone with one at the end. The unit tests fill the gaps.
FIRST = (
    "real/test_seasons",
    "operating/test_local_stack",
    "faults/",
    "simulation/",
    "operating/test_restore",
    "operating/",
    "real/",
)
LAST = "unit/"


def pytest_configure(config):
    # Tests start hundreds of processes, and each would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # A port is chosen some time before it is listened on, so each worker chooses among its own.
    worker = getattr(config, "workerinput", {"workerid": "gw0", "workercount": 1})
    processes.PORTS = range(10_000, 20_000)[int(worker["workerid"].removeprefix("gw")) :: worker["workercount"]]
    # As in `gridwire` itself.
    gc.set_threshold(50_000)


def pytest_asyncio_loop_factories(config, item):
    """The loop that the services run on."""
    return {"uvloop": uvloop.new_event_loop}


def pytest_collection_modifyitems(items):
    def place(item):
        path = item.nodeid.removeprefix("tests/")
        return path.startswith(LAST), [not path.startswith(prefix) for prefix in FIRST]

    items.sort(key=place)
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test sees the developer's settings or stack, and no default leads to a real upstream."""
    with pytest.MonkeyPatch.context() as patch, Upstream() as empty:
        for name in list(os.environ):
            if name.startswith("GRIDWIRE_") and not name.startswith(("GRIDWIRE_TEST_", "GRIDWIRE_CACHE_DIR")):
                patch.delenv(name)
        of_leagues = dict.fromkeys(("nba_releases_api_url", "nba_espn_url", "mlb_api_url", "mlb_espn_url"), empty.url)
        for name, value in {**empty.settings, **of_leagues, "data_dir": tmp_path_factory.mktemp("data")}.items():
            patch.setenv(f"GRIDWIRE_{name.upper()}", str(value))
        yield


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    with test_servers.started(tmp_path_factory.mktemp("servers")) as running:
        asyncio.run(running.make_template())
        yield running


@pytest.fixture
def upstream(monkeypatch, tmp_path):
    """It speaks plain HTTP, so its clients are spared loading the system's authorities."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with Upstream() as server:
        yield server


@pytest.fixture
async def world(servers, upstream, tmp_path):
    """An empty database and empty topics, with nothing running."""
    async with new_world(servers, upstream, tmp_path) as made:
        yield made


@pytest.fixture
async def running(world):
    """The same, with a publisher and a gateway."""
    await world.start("publisher", "gateway")
    return world


@pytest.fixture
def league():
    """Three weeks of two games, from Sunday 7 September 2025."""
    return League(teams=4, weeks=3)


@pytest.fixture
def today():
    """The same league, with its first week kicking off now."""
    now = datetime.now(UTC).replace(second=0, microsecond=0)
    return League(season=now.year, teams=4, weeks=3, first_kickoff=now)


@pytest.fixture
def tables(league):
    """Week 1 has been played."""
    return nflverse.tables(league, league.week(1))


@pytest.fixture
async def observing(running):
    """Health keeps observations and writes no verdict, so that a test can sweep when it chooses."""
    await running.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
    running.values["health_sweep_seconds"] = 1e-6
    return running


@pytest.fixture
async def verified(observing, league):
    """A whole season is published and available."""
    await observing.release(nflverse.tables(league, league.matches))
    assert set((await judged(observing)).values()) == {("available",)}
    return observing
