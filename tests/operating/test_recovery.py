import asyncio
import json
import subprocess
from datetime import timedelta

import pytest

from gridwire_db.database import open_database
from gridwire_health import retention as health_retention
from gridwire_publisher import retention as publisher_retention
from gridwire_runtime.clock import utc_now
from gridwire_runtime.kafka.admin import admin_client
from gridwire_runtime.settings import load_settings
from gridwire_schemas import topics
from gridwire_simulator import espn, nflverse
from gridwire_stack import downloads, places
from gridwire_stack.servers import OWNER
from tests.support.live import observe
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
    async with admin_client(lived_in.settings()) as admin:
        await admin.delete_topics([topic.full_name(lived_in.values["topic_prefix"]) for topic in REFILLED])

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


async def test_a_backup_restores_whole_and_no_version_is_used_twice(lived_in, servers, league, tmp_path):
    binaries = downloads.postgres_binaries(places.cache_dir(load_settings()), print)
    game_id, name, dump = league.week(1)[0].game_id, lived_in.values["topic_prefix"], tmp_path / "gridwire.dump"

    async def run(program, *arguments):
        command = [binaries / program, f"--dbname={lived_in.values['database_url']}", *arguments]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")

    await run("pg_dump", "--format=custom", f"--file={dump}")
    backed_up = await lived_in.content()
    await lived_in.release(nflverse.tables(league, league.week(1)))
    lost = await lived_in.game(game_id)
    await lived_in.stop("publisher", "gateway")
    await servers.administer(f"drop database {name} with (force)")
    await servers.administer(f"create database {name} owner {OWNER}")

    await run("pg_restore", "--no-owner", "--exit-on-error", dump)
    assert (await lived_in.command("migrate")).returncode == 0

    assert await lived_in.content() == backed_up
    assert await lived_in.value("select count(*) from nfl.situations", login="reader") == 0
    assert (await lived_in.sweep()).plan.states["available"] == 2
    await lived_in.start("publisher", "gateway")
    await lived_in.refresh()
    again = await lived_in.game(game_id)
    assert (again["players"], again["version"] > lost["version"]) == (lost["players"], True)
