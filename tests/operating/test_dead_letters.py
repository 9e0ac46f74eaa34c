import asyncio
import base64
import json

import pytest

from gridwire_core.errors import Outage, Poison
from gridwire_core.kafka import consumer
from gridwire_core.kafka.admin import group_lags
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_schemas import topics
from tests.support.poison import POISON, produce
from tests.support.waiting import eventually


async def test_poison_is_dead_lettered_byte_for_byte_and_what_follows_it_is_published(running, tables):
    await produce(running, topics.INGEST_GAMES, *POISON.values())

    receipt = await running.release(tables)

    letters = await running.records(topics.DEAD_LETTERS)
    exact = [json.loads(letter.headers["dlq_headers"]) for letter in letters]
    headers = [[(name, text and base64.b64decode(text)) for name, text in pairs] for pairs in exact]
    assert [(letter.raw.value or None, kept) for letter, kept in zip(letters, headers, strict=True)] == list(
        POISON.values()
    )
    assert [letter.headers["dlq_offset"] for letter in letters] == [str(offset) for offset in range(len(POISON))]
    assert receipt.counts.inserted == 6


async def consume(world, handle, **settings):
    async def serve(runtime):
        async with hosted_bus(runtime, "test", Subscription(topics.REPAIRS, handle)):
            await runtime.run()

    await world.start("consumer", serve=serve, **settings)
    return world.runtimes["consumer"].probes


async def test_an_outage_is_retried_and_never_dead_lettered(world, monkeypatch):
    monkeypatch.setattr(consumer, "RETRY_SECONDS", 0.3)
    tries = []

    async def handle(record):
        tries.append(record.value)
        if len(tries) < 6:
            raise Outage("the database is away")

    probes = await consume(world, handle)
    await produce(world, topics.REPAIRS, (b"first", []), (b"second", []))
    await eventually(lambda: probes.not_ready() == ["the database is away"])
    await world.consumed("test", topics.REPAIRS)

    assert (tries, probes.not_ready()) == ([b"first"] * 6 + [b"second"], [])
    assert await world.records(topics.DEAD_LETTERS) == []


@pytest.mark.parametrize("error", [Poison("bad"), KeyError("a bug")], ids=["poison", "bug"])
async def test_at_the_limit_a_consumer_waits_and_drains_nothing(world, monkeypatch, error):
    monkeypatch.setattr(consumer, "RETRY_SECONDS", 0.3)

    async def handle(record):
        raise error

    await produce(world, topics.REPAIRS, *[(b"{}", [])] * 5)
    probes = await consume(world, handle, dead_letter_limit=2)
    await eventually(lambda: "dead-lettered within the hour" in str(probes.not_ready()))

    assert len(await world.records(topics.DEAD_LETTERS)) == 2
    assert (await group_lags(world.settings(), [("test", topics.REPAIRS)]))[0] >= 3


async def test_letters_are_listed_and_redriven_once(world):
    handled, mended = [], []

    async def handle(record):
        if not mended:
            raise Poison("not yet")
        handled.append((record.value, record.headers["ce_id"]))

    await consume(world, handle)
    await produce(world, topics.REPAIRS, (b"a record", [("ce_id", b"1")]), (None, []))
    await world.consumed("test", topics.REPAIRS)
    mended.append(True)

    listed = [json.loads(line) for line in (await world.command("dead-letters", "--json")).stdout.splitlines()]
    first, second = [(await world.command("dead-letters", "--redrive", "all")).stdout for _ in range(2)]
    await world.consumed("test", topics.REPAIRS)

    assert [letter["error"] for letter in listed] == ["Poison: not yet"] * 2
    assert handled == [(b"a record", "1")]
    assert ("0:0 went back" in first, second) == (True, "0:1 stays: it is a tombstone\n")


async def test_a_consumer_that_is_alive_but_no_longer_consumes_fails_its_liveness(world, monkeypatch):
    monkeypatch.setattr(consumer, "SILENCE_SECONDS", 1)
    monkeypatch.setattr("gridwire_core.kafka.host.WATCH_SECONDS", 0.05)
    monkeypatch.setattr("gridwire_core.kafka.membership.GroupMember.fetch", lambda _: asyncio.Future())
    probes = await consume(world, print)
    assert probes.not_live() == []

    await produce(world, topics.REPAIRS, (b"{}", []))

    assert "has been silent" in (await eventually(probes.not_live))[0]
