import json
from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_health import retention as health_retention
from gridwire_local.simulator import espn
from gridwire_publisher import retention as publisher_retention
from gridwire_schemas import topics
from tests.support.live import observe
from tests.support.topics import delete_topics
from tests.support.waiting import eventually

REFILLED = (topics.GAMES, topics.LIVE, topics.CORRECTIONS, topics.INJURIES, topics.VERDICTS)


@pytest.fixture
async def lived_in(running, league, tables):
    """It has results, a correction, injuries, a live game and verdicts, and health has stopped."""
    await running.start("health", health_sweep_seconds=60)
    await running.release(tables)
    tables.correct_rushing(league.week(1)[0].game_id, 2)
    tables.rows["schedule"][-1]["gametime"] = "20:20"
    await running.release(tables)
    await running.refresh("injuries")
    await observe(running, espn.summary(league.week(2)[0], 20))
    await running.consumed("health", topics.OBSERVATIONS)
    await running.stop("health")
    await running.sweep(health_sweep_seconds=60)
    return running


async def newest(world):
    await eventually(lambda: world.value("select count(*) = 0 from relay.outbox where sent_at is null"))
    latest = {(t.name, record.key): json.loads(record.value) for t in REFILLED for record in await world.records(t)}
    # A verdict whose public side did not change was never sent, and the newest one is what is sent again.
    return {key: (v["state"], v["revision"]) if key[0] == "verdicts" else v for key, v in latest.items()}


async def test_republish_refills_lost_topics_with_what_they_held(lived_in):
    before = await newest(lived_in)
    await lived_in.stop("publisher")
    await delete_topics(lived_in, *REFILLED)

    done = await lived_in.command("republish")
    await lived_in.start("publisher")

    assert (done.returncode, {topic for topic, _ in before}) == (0, {topic.name for topic in REFILLED})
    assert await newest(lived_in) == before


async def test_republish_leaves_out_a_game_whose_rows_were_altered(lived_in, league):
    game_id = league.week(1)[1].game_id
    await lived_in.sql("delete from nfl.plays where game_id = $1", game_id)

    done = await lived_in.command("republish", "games")

    assert (done.returncode, f"gridwire explain {game_id}" in done.stderr) == (1, True)
    assert len(await lived_in.events(topics.GAMES, game_id)) == 1


async def test_retention_bounds_what_grows_and_keeps_all_evidence_in_use(lived_in, league, tables):
    for hour in range(10, 15):
        tables.rows["schedule"][-1]["gametime"] = f"{hour}:00"
        await lived_in.release(tables)
    await lived_in.start("health", health_controller_write="disabled")
    await lived_in.consumed("health", topics.OBSERVATIONS)
    await lived_in.stop("publisher", "health")
    await lived_in.sweep(health_sweep_seconds=60)
    story, later = (await lived_in.command("explain", league.week(1)[0].game_id)).stdout, utc_now() + timedelta(days=15)
    unsent, observed = "select id from relay.outbox where sent_at is null", "select count(*) from health.observations"
    waiting, observations = await lived_in.sql(unsent), await lived_in.value(observed)

    for login, module in (("publisher", publisher_retention), ("health", health_retention)):
        async with open_database(lived_in.settings(), lived_in.values[f"{login}_database_url"]) as database:
            await module.prune(database, later, 14)

    assert await lived_in.sql("select id from relay.outbox") == waiting != []
    assert await lived_in.value("select count(*) from ledger.runs where lane = 'games'") == 3
    assert await lived_in.value(observed) <= 3 < observations
    uncited = (
        "select unnest(observation_ids) from health.verdicts except select observation_id from health.observations"
    )
    assert await lived_in.sql(uncited) == []
    assert (await lived_in.sweep(health_sweep_seconds=60)).plan.verdicts == []
    assert (await lived_in.command("explain", league.week(1)[0].game_id)).stdout == story
