import asyncio
import signal
import sys
from collections import Counter

import pytest
from aiokafka import AIOKafkaProducer

from gridwire_core.kafka.connection import admin_client, client_options
from gridwire_core.kafka.interfaces import group_id
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_local.stack.processes import free_port
from gridwire_publisher import ledger
from gridwire_schemas import topics
from gridwire_schemas.releases import RunClosed, RunOpened
from gridwire_schemas.units import GameUnit
from tests.support.data import day
from tests.support.runs import receipts_after, recorded_run
from tests.support.waiting import eventually
from tests.support.world import new_world

GAMES = 64
RELEASED = day("10-01")
_CLEAN = {}


def season():
    league = League(weeks=4)
    return nflverse.tables(league, league.matches)


@pytest.fixture
async def clean(servers, upstream, tmp_path):
    """Puts a season on the upstream, and gives what an undisturbed load of it stores."""
    upstream.release(season(), RELEASED)
    if not _CLEAN:
        async with new_world(servers, upstream, tmp_path) as other:
            await other.start("publisher")
            await other.refresh()
            _CLEAN.update(await other.content())
    return _CLEAN


async def until_locks_are_awaited(world, count):
    waiting = "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'advisory'"
    await eventually(lambda: world.value(f"select ({waiting}) >= $1", count, login="publisher"))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
async def test_a_publisher_that_stops_mid_run_loses_nothing(world, clean, number, tmp_path):
    run = await recorded_run(season(), tmp_path / "files", RELEASED)
    committed, in_hand, unsent = run[:-40], run[-40:-20], run[-20:]
    publisher = world.spawn("publisher").child
    await world.send(*committed)
    await world.consumed("publisher", topics.INGEST_GAMES)

    # The lock keeps the publisher inside a transaction until the signal has been sent.
    async with world.connection() as connection, connection.transaction():
        await ledger.lock_marks(connection, "games", 2025)
        await world.send(*in_hand)
        await until_locks_are_awaited(world, 1)
        publisher.process.send_signal(number)
    status = await asyncio.to_thread(publisher.process.wait)
    assert 0 < await world.value("select count(*) from nfl.games") < GAMES
    await world.start("publisher")
    (receipt,) = await receipts_after(world, unsent)

    assert status == (0 if number is signal.SIGTERM else -number)
    assert receipt.counts.inserted == GAMES
    assert await world.content() == clean
    assert len({(game.game_id, game.version) for game in await world.events(topics.GAMES)}) == GAMES


async def test_an_ingest_service_that_is_killed_mid_run_loses_nothing(world, clean):
    arguments = ("-m", "tests.support.dying_lane", "run", "ingest_games")
    lane = await world.command(*arguments, program=sys.executable, games_lane="enabled", ops_port=free_port())
    sent = Counter(type(event) for event in await world.events(topics.INGEST_GAMES))
    assert lane.returncode == -signal.SIGKILL
    assert (sent[RunOpened], sent[RunClosed]) == (1, 0)
    assert 0 < sent[GameUnit] < GAMES

    await world.start("publisher", "ingest_games", games_lane="enabled")

    await eventually(lambda: world.value("select count(*) = $1 from nfl.games", GAMES), 60)
    await world.consumed("publisher", topics.INGEST_GAMES)
    assert await world.content() == clean


async def send_to_partition(world, partition, messages):
    """A season's runs share a key, and meet in two partitions only when the topic has just been given more."""
    async with AIOKafkaProducer(**client_options(world.settings())) as producer:
        for message in messages:
            name = message.topic.full_name(world.values["topic_prefix"])
            headers = [(header, text.encode()) for header, text in message.headers.items()]
            await producer.send(name, message.value, message.key.encode(), partition, headers=headers)


async def test_two_publishers_that_race_for_each_game_end_as_one_clean_run(servers, upstream, tmp_path, clean):
    runs = [await recorded_run(season(), tmp_path / "files", RELEASED) for _ in range(2)]

    async with new_world(servers, upstream, tmp_path, topic_partitions=2) as world:
        other = world.spawn("publisher")
        await world.start("publisher")
        await asyncio.to_thread(other.wait_until_ready)
        await eventually(lambda: each_has_a_partition(world))
        for partition, (opening, *_) in enumerate(runs):
            await send_to_partition(world, partition, [opening])
        await world.consumed("publisher", topics.INGEST_GAMES)

        async with world.connection() as connection, connection.transaction():
            await ledger.lock_marks(connection, "games", 2025)
            for partition, (_, *rest) in enumerate(runs):
                await send_to_partition(world, partition, rest)
            # Both now stand at the same games, and start together.
            await until_locks_are_awaited(world, 2)
        await world.consumed("publisher", topics.INGEST_GAMES)

        receipts = await world.events(topics.RECEIPTS)
        assert [sum(getattr(one.counts, name) for one in receipts) for name in ("inserted", "reused")] == [GAMES] * 2
        assert await world.content() == clean
        assert len(await world.events(topics.GAMES)) == GAMES


async def each_has_a_partition(world):
    group = group_id(world.values["topic_prefix"], "publisher", topics.INGEST_GAMES)
    async with admin_client(world.settings()) as admin:
        (answer,) = await admin.describe_consumer_groups([group])
    described = answer.to_object()["groups"][0]
    return (described["state"], len(described["members"])) == ("Stable", 2)
