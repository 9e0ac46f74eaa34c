import asyncio
import json
from datetime import timedelta

import asyncpg
import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from gridwire_core.clock import utc_now
from gridwire_core.errors import Outage
from gridwire_core.kafka.connection import admin_client
from gridwire_local.simulator import nflverse
from gridwire_local.stack.processes import free_port
from gridwire_schemas import topics
from tests.support.verdicts import judged
from tests.support.waiting import eventually

AVAILABLE = "select count(*) from health.game_states where state = 'available'"


async def test_availability_lapses_when_the_controller_stops(verified, league):
    game_id = league.week(1)[0].game_id
    etag = (await verified.http.get(f"/v1/games/{game_id}")).headers["etag"]
    (heartbeat,) = await verified.events(topics.HEALTH, "controller")

    async with verified.connection("reader") as reader, reader.transaction():
        assert await reader.fetchval(AVAILABLE) == 6
        await eventually(lambda: utc_now() > heartbeat.valid_until)
        assert await reader.fetchval(AVAILABLE) == 0

    again = await verified.http.get(f"/v1/games/{game_id}", headers={"If-None-Match": etag})
    assert await verified.value(AVAILABLE, login="reader") == 0
    assert (again.status_code, again.json()["state"]) == (200, "pending")
    assert (await verified.get("/v1/health"))["state"] == "pending"


@pytest.mark.parametrize("hours", [-2, 2])
async def test_a_wrong_clock_leaves_nothing_available(verified, hours):
    done = await verified.sweep(clock=lambda: utc_now() + timedelta(hours=hours))

    assert [limitation.kind for limitation in done.plan.limitations] == ["clock_skew"]
    assert await verified.value(AVAILABLE) == 0


async def test_an_unreachable_database_yields_no_verdict_and_a_503(world):
    nowhere = f"postgresql://nobody:secret@127.0.0.1:{free_port()}/none"
    await world.start("gateway", reader_database_url=nowhere)

    with pytest.raises(Outage):
        await world.sweep(health_database_url=nowhere)

    for path in ("/v1/health", "/v1/games", "/v1/games/2025_01_GB_BUF", "/v1/changes", "/"):
        assert (await world.http.get(path)).status_code == 503
    assert world.runtimes["gateway"].probes.not_ready()


@pytest.mark.parametrize(
    "tampering",
    [
        "update nfl.games set home_score = home_score + 1 where game_id = $1",
        "update nfl.games set revision = 7 where game_id = $1",
        "update nfl.games set publication_id = gen_random_uuid() where game_id = $1",
        "update nfl.player_game_stats set rushing_yards = rushing_yards + 1 where game_id = $1 and position = 'QB'",
        "update nfl.team_game_stats set carries = 0 where game_id = $1",
        "delete from nfl.plays where game_id = $1 and sequence = 50",
        "delete from nfl.drives where game_id = $1",
        "update nfl.games set status = 'scheduled', home_score = null, away_score = null, revision = 0, "
        "publication_id = null where game_id = $1",
    ],
)
async def test_rows_that_contradict_their_publication_are_incomplete_until_a_repair(verified, league, tampering):
    game_id, before = league.week(1)[0].game_id, await verified.content()
    await verified.sql(tampering, game_id)

    # To readers, an unknown publication looks like a new one that has yet to be verified.
    state = "pending" if "gen_random_uuid" in tampering else "incomplete"
    assert (await judged(verified, health_repairs="enabled", games_lane="enabled"))[game_id] == (state, "rows_differ")
    await verified.start("ingest_games", games_lane="enabled")

    await eventually(
        lambda: verified.value("select count(*) from ledger.runs where receipt ->> 'repair_id' is not null")
    )
    assert await verified.content() == before
    assert (await judged(verified))[game_id] == ("available",)


async def test_deleted_lines_are_never_available_even_before_a_sweep(verified, league):
    game_id = league.week(1)[0].game_id

    await verified.sql("delete from nfl.player_game_stats where game_id = $1", game_id)

    assert (await verified.game(game_id))["state"] == "incomplete"


async def test_a_result_that_no_schedule_was_seen_to_list_is_not_available(running, league, tables):
    await running.release(tables)

    done = await running.sweep()

    assert (done.plan.findings["missing_evidence"], await running.value(AVAILABLE)) == (2, 0)


async def test_a_result_without_an_attestation_is_not_available(observing, today):
    await observing.release(nflverse.tables(today, []))
    forged = "status = 'final', home_score = 1, away_score = 0, revision = 1, publication_id = gen_random_uuid()"
    await observing.sql(f"update nfl.games set {forged}")

    assert {state[1] for state in (await judged(observing)).values()} == {"missing_evidence"}
    assert await observing.value(AVAILABLE) == 0


async def test_attestations_that_are_gone_from_kafka_are_still_found(running, tables):
    await running.release(tables)
    sent = await running.events(topics.ATTESTATIONS)
    async with admin_client(running.settings()) as admin:
        partition = TopicPartition(topics.ATTESTATIONS.full_name(running.values["topic_prefix"]), 0)
        await admin.delete_records({partition: RecordsToDelete(len(sent))})
    assert await running.records(topics.ATTESTATIONS) == []

    await running.start("health")

    await eventually(lambda: running.value(f"select ({AVAILABLE}) = 2"))


async def test_older_games_are_audited_in_rotation(verified, league):
    await verified.sql("delete from nfl.drives where drive = 1")

    found = [
        sum(s[0] == "incomplete" for s in (await judged(verified, health_audit_games=2)).values()) for _ in range(3)
    ]

    assert found == [2, 4, 6]


async def test_controllers_at_once_cannot_fork_a_chain(observing, league):
    await observing.release(nflverse.tables(league, league.matches))
    await observing.consumed("health", topics.OBSERVATIONS)

    sweeps = await asyncio.gather(*(observing.sweep() for _ in range(4)))

    assert sorted(len(done.plan.verdicts) for done in sweeps) == [0, 0, 0, 6]
    fork = """insert into health.verdicts select gen_random_uuid(), game_id, 2, verdict_id, 'pending', reason, revision,
        publication_id, expected, seen, findings, attestation_ids, observation_ids, now()
        from health.verdicts, generate_series(1, 2)"""
    with pytest.raises(asyncpg.UniqueViolationError):
        await observing.sql(fork)


async def test_verdicts_and_attestations_refuse_change_even_from_the_owner(verified):
    for table in ("health.verdicts", "ledger.attestations"):
        for statement in (f"update {table} set game_id = 'x'", f"delete from {table}", f"truncate {table} cascade"):
            with pytest.raises(asyncpg.RestrictViolationError):
                await verified.sql(statement)


async def test_the_controller_is_a_dry_run_without_its_switch_and_an_error_without_its_identity(observing, tables):
    await observing.release(tables)
    await observing.consumed("health", topics.OBSERVATIONS)
    program = "gridwire-health-controller"

    dry = await observing.command(program=program, health_controller_write=None)
    nameless = await observing.command(program=program, service_identity="gateway")
    flagged = await observing.command("--write", program=program)
    status = await observing.command("status")

    assert (json.loads(dry.stdout)["dry_run"], len(json.loads(dry.stdout)["verdicts"])) == (True, 6)
    assert (nameless.returncode, "GRIDWIRE_SERVICE_IDENTITY" in nameless.stderr, flagged.returncode) == (1, True, 2)
    assert "dry run" in status.stdout
    assert await observing.value("select count(*) from health.verdicts") == 0
    assert await observing.value("select swept_at from health.controller") is None

    assert json.loads((await observing.command(program=program)).stdout)["dry_run"] is False
    assert await observing.value("select count(*) from health.verdicts") == 6
