import asyncio
from types import SimpleNamespace

import pytest

from gridwire_core.clock import utc_now
from gridwire_core.db import relay
from gridwire_core.db.database import open_database
from gridwire_core.db.outbox import announce
from gridwire_core.errors import Outage
from gridwire_core.kafka.admin import create_topics, mend_topics
from gridwire_core.kafka.bus import connected
from gridwire_core.service import Runtime
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import LiveClosed
from gridwire_schemas.health import Heartbeat
from tests.support.topics import delete_topics, set_topic
from tests.support.waiting import eventually

GAME_ID = "2025_01_GB_BUF"


async def commit(database, *versions):
    async with database.write() as connection:
        for version in versions:
            await announce(
                connection,
                topics.LIVE,
                GAME_ID,
                LiveClosed(game_id=GAME_ID, version=version, reason="official"),
                Stamper(),
            )


async def commit_beats(database, *keys):
    async with database.write() as connection:
        for key in keys:
            await announce(
                connection, topics.HEALTH, key, Heartbeat(swept_at=utc_now(), valid_until=utc_now()), Stamper()
            )


async def drain(world, sender, bus):
    async def drained():
        await sender.send_batch(bus)
        return await world.value("select count(*) = 0 from relay.outbox where sent_at is null")

    await eventually(drained)


@pytest.fixture
async def database(world):
    async with open_database(world.settings(), world.values["publisher_database_url"]) as opened:
        yield opened


@pytest.fixture
async def stalled(world, servers):
    """Versions 1 and 2 are committed. One relay is held up in sending the first, and has lost its connections."""
    settings, may_go, landed = world.settings(), asyncio.Event(), asyncio.Event()
    url = world.values["publisher_database_url"]
    async with open_database(settings, url) as its, open_database(settings, url) as ours, connected(settings) as bus:

        async def send_late(messages, timeout):
            await may_go.wait()
            await bus.send(messages)
            landed.set()

        async def finish():
            may_go.set()
            await landed.wait()
            await drain(world, slow, bus)
            return [event.version for event in await world.events(topics.LIVE)]

        await commit(its, 1, 2)
        slow, other = relay.Relay(Runtime(world.settings()), its), relay.Relay(Runtime(world.settings()), ours)
        await slow.send_batch(SimpleNamespace(send=send_late))
        await servers.administer(
            "select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'publisher'"
        )
        yield SimpleNamespace(
            other_sends=lambda: other.send_batch(bus), other_drains=lambda: drain(world, other, bus), finish=finish
        )


async def test_no_relay_overtakes_one_that_has_lost_its_connection_in_mid_send(stalled):
    for _ in range(3):
        await stalled.other_sends()

    assert await stalled.finish() == [1, 2]


async def test_a_silent_relay_is_taken_over_and_what_it_delivers_late_is_covered_by_the_newest(stalled, monkeypatch):
    monkeypatch.setattr(relay, "ABANDONED_SECONDS", 0.05)
    await stalled.other_drains()

    assert await stalled.finish() == [1, 2, 1, 2]


async def test_a_batch_whose_sending_was_not_recorded_is_repeated_with_nothing_older(world, database, monkeypatch):
    monkeypatch.setattr(relay, "REST_SECONDS", 0)
    answers_lost = [False, True, False]

    async def send_unreliably(messages, timeout):
        await bus.send(messages)
        if answers_lost.pop(0):
            raise Outage("the answer was lost")

    await commit(database, 1, 2)
    async with connected(world.settings()) as bus:
        await drain(world, relay.Relay(Runtime(world.settings()), database), SimpleNamespace(send=send_unreliably))

    assert [event.version for event in await world.events(topics.LIVE)] == [1, 2, 2]


async def test_a_live_event_passes_a_backlog_which_follows_in_order_and_in_bounded_batches(
    world, database, monkeypatch
):
    monkeypatch.setattr(relay, "BATCH_BYTES", 1)
    batches = []

    async def keep_and_send(messages, timeout):
        batches.append([message.key for message in messages])
        await bus.send(messages)

    await commit_beats(database, "first", "second")
    await commit(database, 1)
    async with connected(world.settings()) as bus:
        await drain(world, relay.Relay(Runtime(world.settings()), database), SimpleNamespace(send=keep_and_send))

    assert batches == [[GAME_ID], ["first"], ["second"]]


@pytest.mark.parametrize("trouble", ["missing", "refusing"])
async def test_a_stuck_topic_stalls_no_other_and_flows_in_order_once_it_is_back(world, database, trouble):
    await world.start("publisher")
    await commit(database, 1)
    await world.events(topics.LIVE)
    if trouble == "missing":
        await delete_topics(world, topics.LIVE)
    else:
        await set_topic(world, topics.LIVE, "max.message.bytes", "100")

    later = range(2, 2 * relay.BATCH_EVENTS)
    await commit(database, *later)
    await commit_beats(database, "first", "second", "first")

    assert len(await world.events(topics.HEALTH)) == 3
    assert await world.value("select count(*) from relay.outbox where sent_at is null") == len(later)
    await create_topics(world.settings())
    await mend_topics(world.settings())
    assert [event.version for event in await world.events(topics.LIVE) if event.version > 1] == list(later)


async def test_a_send_that_never_ends_stalls_no_other_topic(world, database):
    may_go = asyncio.Event()

    async def hang_on_live(messages, timeout):
        if messages[0].topic is topics.LIVE:
            await may_go.wait()
        await bus.send(messages)

    async def only_live_is_left():
        await sender.send_batch(hanging)
        return await world.sql("select topic from relay.outbox where sent_at is null") == [("live",), ("live",)]

    await commit(database, 1, 2)
    await commit_beats(database, "first", "first", "first")
    async with connected(world.settings()) as bus:
        sender, hanging = relay.Relay(Runtime(world.settings()), database), SimpleNamespace(send=hang_on_live)
        await eventually(only_live_is_left)
        may_go.set()
        await drain(world, sender, hanging)

    assert [event.version for event in await world.events(topics.LIVE)] == [1, 2]


async def test_events_of_a_topic_that_this_relay_does_not_know_wait_and_stall_nothing(world, database):
    await commit(database, 1)
    await world.sql("update relay.outbox set topic = 'from.a.newer.gridwire'")
    await commit(database, 2)

    await world.start("publisher")

    assert [event.version for event in await world.events(topics.LIVE)] == [2]
    assert await world.sql("select topic from relay.outbox where sent_at is null") == [("from.a.newer.gridwire",)]
    await world.stop("publisher")
    assert await world.value("select holder from relay.turn") is None
