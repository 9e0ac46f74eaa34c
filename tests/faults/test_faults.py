"""GRIDWIRE_TEST_FAULTS sets how many faults, and GRIDWIRE_TEST_SEED which. GRIDWIRE_TEST_SABOTAGE makes it fail."""

import asyncio
import json
import os
from contextlib import suppress
from datetime import timedelta

import pytest

from gridwire_cli.options import Service
from gridwire_core.clock import utc_now
from gridwire_core.db.database import database_outages
from gridwire_core.errors import Outage
from gridwire_core.kafka.bus import connected
from gridwire_core.service import background
from gridwire_local.simulator import espn, gameday
from gridwire_schemas import topics
from tests.faults.deployment import SETTINGS, deployment
from tests.faults.faults import INPUTS, Faults
from tests.faults.story import Story
from tests.faults.witness import Witness
from tests.support.content import INCIDENTAL
from tests.support.live import FINAL, snapshot
from tests.support.waiting import eventually
from tests.support.world import new_world

FAULTS, SEED = int(os.environ.get("GRIDWIRE_TEST_FAULTS", 12)), int(os.environ.get("GRIDWIRE_TEST_SEED", 1))
STEPS = max(FAULTS // 4, 4)
PATIENCE_SECONDS = 180
_FINALS = "select count(*) from nfl.situations where status = 'final' and game_id in (select game_id from nfl.plays)"
_LIVE_BESIDE_A_RESULT = "select game_id from nfl.situations join nfl.games using (game_id) where revision > 0"


async def until(look, witness=None):
    """Outages are waited out, and a violation ends the wait at once."""

    async def through_outages():
        assert not (witness and witness.violations), witness.violations[:5]
        with suppress(Outage), database_outages():
            return await look()

    return await eventually(through_outages, PATIENCE_SECONDS)


async def caught_up(world, story, witness=None):
    """Each step waits for this, so that both runs publish every revision."""
    wanted = {(game_id, len(revisions)) for game_id, revisions in story.rushing_by_revision.items()}

    async def published():
        await asyncio.sleep(0.1)
        assert await world.sql(_LIVE_BESIDE_A_RESULT) == [], "live rows stand beside an official result"
        return set(await world.sql("select game_id, revision from nfl.games where revision > 0")) == wanted

    await until(published, witness)


async def late_snapshots(world, story):
    """They keep coming while the games swap, which is the race that the game's lock settles."""
    summaries, ids = zip(*((espn.summary(match, FINAL), match.game_id) for match in story.day.today), strict=True)
    async with connected(world.settings()) as bus:
        while await world.value("select count(*) from nfl.games where game_id = any($1) and revision = 0", ids) > 1:
            await bus.send([snapshot(summary) for summary in summaries])
            await asyncio.sleep(0.03)


async def tell(world, story, faults=None, witness=None):
    await caught_up(world, story, witness)
    for step, time in enumerate(story.times):
        if time == gameday.RELEASE:
            await until(lambda: world.value(f"select ({_FINALS}) = $1", len(story.day.today)), witness)
        story.day.advance(time)
        if time == gameday.RELEASE and faults:
            await asyncio.wait_for(late_snapshots(world, story), PATIENCE_SECONDS)
        story.change_a_past_season(step)
        while faults and faults.injected.total() < FAULTS * (step + 1) / STEPS:
            await faults.inject()
        await caught_up(world, story, witness)
    if faults:
        # By now every season has a release that was overtaken.
        await faults.delay()
        await world.consumed("publisher", topics.INGEST_GAMES)
        await caught_up(world, story, witness)


async def outcome(world):
    """The database, and what compaction would leave of the topics."""
    newest = {}
    for topic in (topics.GAMES, topics.INJURIES, topics.VERDICTS, topics.CORRECTIONS):
        for record in await world.records(topic):
            ignored = (*INCIDENTAL, "verdict_id", "supersedes", "decided_at")
            event = {name: value for name, value in json.loads(record.value).items() if name not in ignored}
            newest[topic.name, record.key, topic is topics.CORRECTIONS and event["revision"]] = event
    return await world.content() | newest


async def settled_outcome(world, story):
    """Once the lanes have been round again, and health has judged every result."""
    for lane in ("games", "injuries"):
        await world.refresh(lane)
    available = "select count(*) = $1 from health.game_states where state = 'available'"
    await until(lambda: world.value(available, len(story.rushing_by_revision)))
    await until(lambda: world.value("select count(*) = 0 from relay.outbox where sent_at is null"))
    return await outcome(world)


async def assert_every_input_is_accounted_for(world, witness):
    # The live lane never falls silent, so its snapshots are counted below.
    for topic in set(INPUTS) - {topics.INGEST_LIVE}:
        await world.consumed("health" if topic is topics.OBSERVATIONS else "publisher", topic)
    runs, snapshots = set(witness.runs), witness.snapshots

    async def all_answered():
        return runs <= {
            run_id for (run_id,) in await world.sql("select run_id::text from ledger.runs where receipt is not null")
        }

    counted = """select (select count(*) from ledger.live_outcomes) + sum(n::integer) >= $1
        from ledger.runs, jsonb_each_text(receipt -> 'counts') as c (name, n) where lane = 'live'"""
    await until(all_answered)
    # A later run would make a lost unit good, and only its own run's receipt would show the loss.
    assert await world.sql("select run_id from ledger.runs where receipt ->> 'reason' = 'missing_units'") == []
    await until(lambda: world.value(counted, snapshots))

    async def only_the_poison_is_dead():
        letters = await world.records(topics.DEAD_LETTERS)
        places = {tuple(one.headers[f"dlq_{name}"] for name in ("topic", "partition", "offset")) for one in letters}
        return places == witness.poison

    await until(only_the_poison_is_dead)


@pytest.mark.timeout(600 + 20 * FAULTS)
async def test_faults_lose_nothing_and_break_no_promise(servers, tmp_path):
    now = utc_now() - timedelta(minutes=2)
    with Story(now, STEPS) as story:
        async with deployment(story, tmp_path, os.environ.get("GRIDWIRE_TEST_SABOTAGE")) as running:
            witness = Witness(running.world, story)
            faults = Faults(running, story, witness, SEED)
            async with background(*witness.watchers()) as watchers:
                await tell(running.world, story, faults, witness)
                survived = await settled_outcome(running.world, story)
                await assert_every_input_is_accounted_for(running.world, witness)
                assert [watcher.exception() for watcher in watchers if watcher.done()] == []
            assert [name for name, service in running.services.items() if not service.child.running] == []

    assert witness.violations == []
    assert (faults.injected.total(), len(faults.injected), len(witness.looks)) == (FAULTS, 7, 6)

    with Story(now, STEPS) as story:
        async with new_world(
            servers, story, tmp_path, **SETTINGS | {"seasons": story.seasons, "topic_partitions": 1}
        ) as world:
            await world.start(*Service)
            await tell(world, story)
            clean = await settled_outcome(world, story)

    assert [key for key in clean | survived if clean.get(key) != survived.get(key)] == []
    print(f"survived {dict(faults.injected)}, with {dict(witness.looks)} looks and {len(witness.runs)} runs")
