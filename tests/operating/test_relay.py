import asyncio
from types import SimpleNamespace

import pytest

from gridwire_db import relay
from gridwire_db.database import open_database
from gridwire_db.outbox import announce
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import Outage
from gridwire_runtime.kafka.bus import connected
from gridwire_schemas import topics
from gridwire_schemas.games import LiveClosed
from gridwire_schemas.health import Heartbeat
from tests.support.waiting import eventually

GAME_ID = "2025_01_GB_BUF"


async def commit(database, *versions):
    async with database.write() as connection:
        for version in versions:
            await announce(
                connection, topics.LIVE, GAME_ID, LiveClosed(game_id=GAME_ID, version=version, reason="official")
            )


@pytest.fixture
async def stalled(world, servers):
    """Versions 1 and 2 are committed. One relay is held up in sending the first, and has lost its connections."""
    settings, begun, may_go = world.settings(), asyncio.Event(), asyncio.Event()
    url = world.values["publisher_database_url"]
    async with open_database(settings, url) as its, open_database(settings, url) as ours, connected(settings) as bus:

        async def send_late(messages, timeout):
            begun.set()
            await may_go.wait()
            await bus.send(messages)

        async def finish():
            may_go.set()
            await sending
            while await slow.send_batch(bus):
                pass
            return [event.version for event in await world.events(topics.LIVE)]

        await commit(its, 1, 2)
        slow, other = relay.Relay(its), relay.Relay(ours)
        sending = asyncio.create_task(slow.send_batch(SimpleNamespace(send=send_late, settings=settings)))
        await begun.wait()
        await servers.administer(
            "select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'publisher'"
        )
        yield SimpleNamespace(other_sends=lambda: other.send_batch(bus), finish=finish)


async def test_no_relay_overtakes_one_that_has_lost_its_connection_in_mid_send(stalled):
    for _ in range(3):
        await stalled.other_sends()

    assert await stalled.finish() == [1, 2]


async def test_a_silent_relay_is_taken_over_and_what_it_delivers_late_is_covered_by_the_newest(stalled, monkeypatch):
    monkeypatch.setattr(relay, "ABANDONED_SECONDS", 0.05)
    await eventually(stalled.other_sends)
    await stalled.other_sends()

    assert await stalled.finish() == [1, 2, 1, 2]


async def test_a_batch_whose_sending_was_not_recorded_is_repeated_with_nothing_older(world):
    async with open_database(world.settings(), world.values["publisher_database_url"]) as database:
        sender = relay.Relay(database)

        async def send_and_fail(messages, timeout):
            await bus.send(messages)
            raise Outage("the answer was lost")

        async with connected(world.settings()) as bus:
            await commit(database, 1, 2)
            await sender.send_batch(bus)
            with pytest.raises(Outage):
                await sender.send_batch(SimpleNamespace(send=send_and_fail, settings=bus.settings))
            while await sender.send_batch(bus):
                pass

    assert [event.version for event in await world.events(topics.LIVE)] == [1, 2, 2]


async def test_a_live_event_passes_a_backlog_which_follows_in_order_and_in_batches_of_bounded_size(world, monkeypatch):
    monkeypatch.setattr(relay, "BATCH_BYTES", 1)
    batches = []

    async with open_database(world.settings(), world.values["publisher_database_url"]) as database:
        async with database.write() as connection:
            for key in ("first", "second"):
                await announce(connection, topics.HEALTH, key, Heartbeat(swept_at=utc_now(), valid_until=utc_now()))
        await commit(database, 1)
        sender = relay.Relay(database)
        async with connected(world.settings()) as bus:

            async def send_and_keep(messages, timeout):
                await bus.send(messages)
                batches.append([message.key for message in messages])

            while await sender.send_batch(SimpleNamespace(send=send_and_keep, settings=bus.settings)):
                pass

    assert batches == [[GAME_ID], ["first"], ["second"]]
