"""The topics are verified, as rows are."""

import json
from uuid import uuid4

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete
from prometheus_client import REGISTRY

from gridwire_core.db.database import open_database
from gridwire_core.db.outbox import announce
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.connection import admin_client
from gridwire_core.service import Runtime
from gridwire_health.audit import ORIGINS, TopicAudit
from gridwire_health.rules import drift
from gridwire_leagues import resends
from gridwire_local.simulator import nflverse
from gridwire_local.stack.processes import HOST, free_port
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper, wrap
from tests.support.topics import all_sent, delete_topics, last_values, remake, set_topic
from tests.support.waiting import eventually


@pytest.fixture
async def filled(running, league):
    """A season with its injuries and verdicts is on the topics, and health has stopped."""
    await running.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
    await running.release(nflverse.tables(league, league.matches))
    await running.refresh("injuries")
    await running.consumed("health", topics.OBSERVATIONS)
    await running.stop("health")
    await running.sweep(health_sweep_seconds=600)
    await running.sql("update health.controller set dry_run = false")
    await all_sent(running)
    return running


@pytest.fixture
async def auditor(filled):
    async with open_database(filled.settings(), filled.values["health_database_url"]) as database:
        yield lambda **overrides: TopicAudit(Runtime(filled.settings(**overrides)), database)


async def found(audit):
    outcome = await audit.run()
    return {(topic.name, one.key): one.kind for topic, differing in outcome.drift.items() for one in differing}


async def tombstone(world, topic, key):
    async with connected(world.settings()) as bus:
        await bus.send_raw(topic.full_name(world.values["topic_prefix"]), key.encode(), None, {})


def test_every_compacted_topic_is_audited():
    assert set(ORIGINS) == {topic for topic in topics.TOPICS.values() if topic.retention_days is None}


async def test_an_audit_reads_each_record_once_and_then_only_the_last(filled, auditor):
    audit = auditor()
    games = audit.holdings[topics.GAMES]

    assert (await found(audit), games.records_read) == ({}, 6)
    assert (await found(audit), games.records_read) == ({}, 7)
    assert (await filled.command("status")).returncode == 0


async def test_a_lost_tail_is_an_alarm_even_once_other_records_have_taken_its_offsets(filled, auditor):
    audit = auditor()
    await audit.run()
    *kept, lost = await filled.records(topics.GAMES)

    await remake(filled, topics.GAMES, [*kept, kept[0]])

    assert await found(audit) == {("games", lost.key): "lacking"}
    assert REGISTRY.get_sample_value("gridwire_topic_drift_keys", {"topic": "games"}) == 1
    status = await filled.command("status")
    assert (status.returncode, f"lacks the database's value for the key {lost.key}" in status.stdout) == (1, True)
    assert await filled.value("select count(*) from health.resends") == 0


async def test_records_that_go_from_the_start_of_a_topic_are_missed(filled, auditor):
    audit, first = auditor(), (await filled.records(topics.GAMES))[0]
    await audit.run()
    await set_topic(filled, topics.GAMES, "cleanup.policy", "delete")

    async with admin_client(filled.settings()) as admin:
        await admin.delete_records({TopicPartition(first.raw.topic, 0): RecordsToDelete(1)})

    assert await found(audit) == {("games", first.key): "lacking"}
    assert await filled.sql("select kind from health.topic_alarms order by 1") == [
        ("lacking",),
        ("wrong_cleanup_policy",),
    ]


async def test_health_refills_topics_that_were_lost_and_tells_the_webhook_once_each_way(filled):
    before = {topic: await last_values(filled, topic) for topic in ORIGINS}
    for topic in ORIGINS:
        await remake(filled, topic, [])

    # The webhook refuses, so the notices stay to be read.
    await filled.start("health", health_repairs="enabled", alarm_webhook_url=f"http://{HOST}:{free_port()}/hook")
    await eventually(lambda: filled.value("select count(*) >= 8 from health.notices"))

    notices = [text.partition(" topic")[0] for (text,) in await filled.sql("select text from health.notices")]
    ways = ("alarm", "alarm cleared")
    assert sorted(notices) == sorted(f"Gridwire {way} on the {topic.name}" for way in ways for topic in ORIGINS)
    for topic in ORIGINS:
        after = await last_values(filled, topic)
        assert after | {"controller": None} == before[topic] | {"controller": None}
    assert (await filled.command("status")).returncode == 0


async def test_a_tombstone_is_covered_again_but_not_for_ever(filled, auditor, league):
    audit, game_id = auditor(health_repairs="enabled"), league.matches[0].game_id

    for _ in range(drift.RESENDS_OF_A_KEY_IN_A_DAY + 2):
        await tombstone(filled, topics.GAMES, game_id)
        assert await found(audit) == {("games", game_id): "lacking"}
        await all_sent(filled)

    announced = await filled.value("select count(*) from relay.outbox where (topic, key) = ('games', $1)", game_id)
    assert announced == 1 + drift.RESENDS_OF_A_KEY_IN_A_DAY


async def test_what_the_database_never_had_is_an_alarm_and_is_not_overwritten(filled, auditor):
    game, report, verdict = [(await filled.events(t))[0] for t in (topics.GAMES, topics.INJURIES, topics.VERDICTS)]
    await filled.send(
        wrap(topics.GAMES, game.game_id, game.model_copy(update={"version": game.version + 1})),
        wrap(topics.GAMES, game.game_id, game),
        wrap(topics.INJURIES, report.key, report.model_copy(update={"version": report.version + 1})),
        wrap(topics.VERDICTS, verdict.game_id, verdict.model_copy(update={"verdict_id": uuid4()})),
    )
    announced = await filled.value("select count(*) from relay.outbox")

    assert await found(auditor(health_repairs="enabled")) == dict.fromkeys(
        [("games", game.game_id), ("injuries", report.key), ("verdicts", verdict.game_id)], "foreign"
    )
    assert await filled.value("select count(*) from relay.outbox") == announced
    assert "never had" in (await filled.command("status")).stdout


async def test_events_that_are_still_unsent_are_no_drift(filled, auditor, league):
    await filled.stop("publisher")
    game = (await filled.events(topics.GAMES))[0]
    newer = game.model_copy(update={"version": game.version + 1})
    async with filled.connection() as connection:
        await connection.execute("update nfl.games set version = version + 1 where game_id = $1", game.game_id)
        await announce(connection, topics.GAMES, game.game_id, newer, Stamper())

    assert await found(auditor()) == {}


@pytest.mark.parametrize("commits", ["before", "after"])
async def test_a_resend_never_lands_on_an_event_that_commits_beside_it(filled, league, monkeypatch, commits):
    game = (await filled.events(topics.GAMES))[0]
    newer, give_positions = game.model_copy(update={"version": game.version + 1}), resends.give_positions

    async def give_positions_beside_a_publisher(connection):
        if commits == "before":
            await publisher.execute("commit")
        await give_positions(connection)
        if commits == "after":
            await publisher.execute("commit")

    monkeypatch.setattr(resends, "give_positions", give_positions_beside_a_publisher)
    async with filled.connection() as publisher:
        await publisher.execute("begin")
        await publisher.execute("update nfl.games set version = version + 1 where game_id = $1", game.game_id)
        await announce(publisher, topics.GAMES, game.game_id, newer, Stamper())
        async with open_database(filled.settings(), filled.values["health_database_url"]) as database:
            await resends.resend_game(database, game.game_id, Stamper())

    assert (await filled.events(topics.GAMES, game.game_id))[-1].version == newer.version


async def test_a_dry_run_finds_drift_and_writes_nothing(filled, auditor, league):
    await tombstone(filled, topics.GAMES, league.matches[0].game_id)
    written = """select (select count(*) from relay.outbox), (select count(*) from health.topic_alarms),
        (select count(*) from health.resends), (select count(*) from health.notices)"""
    before = await filled.sql(written)
    switches = {"health_repairs": "enabled", "alarm_webhook_url": f"http://{HOST}:{free_port()}/hook"}

    assert len(await found(auditor(health_controller_write="disabled", **switches))) == 1
    assert await filled.sql(written) == before


async def test_a_missing_topic_is_an_alarm_until_migrate_makes_it(world):
    await delete_topics(world, topics.INGEST_GAMES, topics.GAMES)
    await world.start("health")
    alarms = "select array_agg(topic order by topic) from health.topic_alarms where kind = 'missing'"

    assert await eventually(lambda: world.value(alarms)) == ["games", "ingest.games"]
    assert REGISTRY.get_sample_value("gridwire_topic_problems", {"topic": "ingest.games"}) == 1
    status = await world.command("status", "--json")
    assert status.returncode == 1
    assert "ingest.games.v1 does not exist" in json.loads(status.stdout)["alarms"][1]

    assert "`gridwire republish` refills them" in (await world.command("migrate")).stdout
    await eventually(lambda: world.value("select count(*) = 0 from health.topic_alarms"))


async def test_sweeps_go_on_while_kafka_is_away(world):
    await world.start("health", kafka_bootstrap_servers=f"{HOST}:{free_port()}")

    first = await eventually(lambda: world.value("select swept_at from health.controller"))
    await eventually(lambda: world.value("select swept_at > $1 from health.controller", first))


async def test_status_fails_on_overdue_games_and_keeps_its_fields(running, tables):
    await running.release(tables)

    status = await running.command("status", "--json")

    shown = json.loads(status.stdout)
    assert (status.returncode, [alarm.partition(",")[0] for alarm in shown["alarms"]]) == (1, ["4 games are overdue"])
    assert set(shown) >= {
        *("controller", "swept_at", "lanes", "receipts", "states", "findings", "limitations", "outbox_depth", "lag")
    }
