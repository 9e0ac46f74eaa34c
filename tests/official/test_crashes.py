import asyncio
import signal

import pytest

from gridwire_schemas import topics
from gridwire_simulator import nflverse
from gridwire_simulator.league import League
from tests.support.waiting import eventually
from tests.support.world import new_world

GAMES = 64
_CLEAN = {}


@pytest.fixture
async def clean(servers, upstream, tmp_path):
    """Puts a season on the upstream, and gives what an undisturbed load of it stores."""
    league = League(weeks=4)
    upstream.release(nflverse.tables(league, league.matches))
    if not _CLEAN:
        async with new_world(servers, upstream, tmp_path) as other:
            await other.start("publisher")
            await other.refresh()
            _CLEAN.update(await other.content())
    return _CLEAN


async def part_loaded(world):
    await eventually(lambda: world.value("select count(*) > 3 from nfl.games"), 60)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
async def test_a_publisher_that_stops_mid_run_loses_nothing(world, clean, number):
    publisher = world.spawn("publisher").child
    loading = asyncio.create_task(world.refresh())
    await part_loaded(world)

    publisher.process.send_signal(number)
    status = await asyncio.to_thread(publisher.process.wait)
    assert await world.value("select count(*) from nfl.games") < GAMES
    await world.start("publisher")

    assert status == (0 if number is signal.SIGTERM else -number)
    assert (await loading).counts.inserted == GAMES
    assert await world.content() == clean
    assert len({(game.game_id, game.version) for game in await world.events(topics.GAMES)}) == GAMES


async def test_an_ingest_service_that_is_killed_mid_run_loses_nothing(world, clean):
    lane = world.spawn("ingest_games", games_lane="enabled").child
    await eventually(lambda: world.records(topics.INGEST_GAMES), 60)
    lane.kill()

    await world.start("publisher", "ingest_games", games_lane="enabled")

    await eventually(lambda: world.value("select count(*) = $1 from nfl.games", GAMES), 60)
    await world.consumed("publisher", topics.INGEST_GAMES)
    assert await world.content() == clean


async def test_two_publishers_and_two_runs_at_once_end_as_one_clean_run(servers, upstream, tmp_path, clean):
    async with new_world(servers, upstream, tmp_path, topic_partitions=4) as world:
        other = world.spawn("publisher")
        await world.start("publisher")
        await asyncio.to_thread(other.wait_until_ready)

        receipts = await asyncio.gather(world.refresh(), world.refresh())

        assert sum(receipt.counts.inserted for receipt in receipts) == GAMES
        assert await world.content() == clean
        assert len(await world.events(topics.GAMES)) == GAMES
