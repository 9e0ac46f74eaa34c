"""What the released code stored opens whole in this one, and the released consumer still reads it."""

import asyncio
import json
import subprocess
import sys
import tarfile
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path
from uuid import uuid4

import pytest

from gridwire_core.kafka.connection import admin_client
from gridwire_local.simulator import espn
from gridwire_local.stack.servers import OWNER
from gridwire_local.stack.supervisor import as_environment
from gridwire_schemas import topics
from gridwire_schemas.topics import TOPICS
from tests.support.data import ROOT, day, needs_real_data
from tests.support.excerpts import first_weeks
from tests.support.live import observe
from tests.support.verdicts import judged
from tests.support.waiting import eventually
from tests.support.world import World
from tests.upgrade.release import ARCHIVE, ARCHIVED, COMMIT, Release

CORRECTED_PARTS = "select distinct change ->> 'part' from nfl.corrections, jsonb_array_elements(changes) change"
RELEASED_COLUMNS = """
    select table_schema || '.' || table_name, string_agg(quote_ident(column_name), ', ')
    from information_schema.columns join information_schema.tables using (table_schema, table_name)
    where table_type = 'BASE TABLE' and table_schema in ('nfl', 'ledger', 'health', 'relay')
        and table_name <> 'migrations' and (table_name, column_name) <> ('situations', 'fresh_until')
    group by 1"""


@pytest.fixture
def release(tmp_path):
    return Release(tmp_path / "release")


@asynccontextmanager
async def released_deployment(release, servers, upstream, tmp_path, real=None):
    """A deployment that the released code has made and filled. Nothing runs."""
    name = f"released_{uuid4().hex[:8]}"
    await servers.administer(f"create database {name} owner {OWNER}")
    values = {**servers.addresses(name), "topic_prefix": name}
    known_then = {name: value for name, value in values.items() if name != "accounts_database_url"}
    given = json.dumps({"settings": known_then, "folder": str(tmp_path), "real": real})
    world = World(values, upstream, tmp_path)
    try:
        world.before = json.loads(
            await asyncio.to_thread(release.run, Path(__file__).with_name("first_season.py"), given)
        )
        yield world
    finally:
        await world.close()
        await servers.administer(f"drop database {name} with (force)")
        async with admin_client(world.settings()) as admin:
            await admin.delete_topics([topic.full_name(name) for topic in TOPICS.values()])


@pytest.fixture
async def released(release, servers, upstream, tmp_path):
    async with released_deployment(release, servers, upstream, tmp_path) as world:
        yield world


async def rows_of(world, columns):
    return {
        table: await world.sql(f"select row({listed})::text from {table} order by 1")
        for table, listed in columns.items()
    }


def as_released(answer, released):
    """An answer without the fields that have been added since."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {name: as_released(answer[name], value) for name, value in released.items()}
    if isinstance(answer, list) and isinstance(released, list):
        return [as_released(one, other) for one, other in zip(answer, released, strict=True)]
    return answer


def without_staleness(answer):
    """Whether a live game is stale depends on when it is asked."""
    return json.loads(json.dumps(answer).replace('"stale": true', '"stale": false'))


async def released_example_says(release, world, player_id, expected):
    command = [sys.executable, "-P", release.folder / "examples/fantasy_score.py", "2025", "1", player_id]
    addresses = {name: world.values[name] for name in ("kafka_bootstrap_servers", "topic_prefix")}
    environment = release.environment() | as_environment(addresses)
    example = await asyncio.create_subprocess_exec(*command, env=environment, stdout=subprocess.PIPE)
    try:
        async with asyncio.timeout(60):
            while (line := (await example.stdout.readline()).decode()) and line.strip() != expected:
                pass
        return line.strip()
    finally:
        if example.returncode is None:
            example.kill()
        await example.wait()


async def assert_history_begins_with_what_is_stored(world):
    announced = "select distinct on (key) key, value from relay.outbox where topic = 'games' order by key, id desc"
    recorded = "select game_id, event from nfl.game_versions order by 1"
    stamps = "select recorded_at from nfl.game_versions union select max(applied_at) from ledger.migrations"
    events = [[[key, json.loads(value)] for key, value in await world.sql(query)] for query in (recorded, announced)]

    assert (len(events[0]), as_released(events[0], events[1]), len(await world.sql(stamps))) == (6, events[1], 1)


async def test_the_releases_data_is_whole_available_and_readable_after_an_upgrade(released, release, league):
    columns = dict(await released.sql(RELEASED_COLUMNS))
    stored, answers, runner = await rows_of(released, columns), released.before["answers"], released.before["runner"]
    kinds = ("plays", "corrections", "situations", "injury_reports", "lines")
    assert all(stored[table] for table in (*(f"nfl.{kind}" for kind in kinds), "health.verdicts"))
    assert await released.value("select count(*) from relay.outbox where sent_at is null") > 6

    done = await released.command("migrate")

    assert done.returncode == 0, done.stderr
    upgraded = await rows_of(released, columns)
    # Each further league adds its source.
    assert set(upgraded.pop("nfl.sources")) > set(stored.pop("nfl.sources"))
    assert upgraded == stored
    await assert_history_begins_with_what_is_stored(released)
    await released.start("gateway")
    for swept in (False, True):
        if swept:
            await released.sweep(health_sweep_seconds=600)
        for path, before in answers.items():
            now = as_released((await released.http.get(path)).json(), before)
            assert without_staleness(now) == without_staleness(before), path
    assert [answers[f"/v1/games/{match.game_id}"]["state"] for match in league.week(1)] == ["available"] * 2

    await released.start("publisher", "health", health_sweep_seconds=600)
    await released.consumed("publisher", topics.INGEST_GAMES)
    await eventually(lambda: released.value("select count(*) = 0 from relay.outbox where sent_at is null"))
    await released.game_when(league.matches[-1].game_id, total_line=60.5)
    await observe(released, espn.summary(league.week(2)[0], 60))
    await released.game_when(league.week(2)[0].game_id, plays=60)
    for match in league.week(1):
        await released.game_when(match.game_id, state="available")

    # The reviewed game is not settled, so its week is official and not yet payable.
    standing = f"{runner['fantasy_points_ppr']:.2f} official"
    assert await released_example_says(release, released, runner["player_id"], standing) == standing


async def assert_new_columns_are_filled(world):
    """And are in no correction."""
    assert {part for (part,) in await world.sql(CORRECTED_PARTS)} <= {"plays", "drives"}
    assert await world.sql("select count(*), count(cpoe) > 1500 from nfl.pbp") == [(5527, True)]
    assert await world.value("select count(*) from nfl.games where home_coach || away_rest is not null") == 32
    assert await world.value("select count(distinct game_id) from nfl.player_game_stats where wopr > 0") == 32
    assert await world.value("select count(passing_epa) from nfl.team_game_stats") == 64


@pytest.mark.parametrize("as_of", [day("09-19"), None], ids=["dated", "undated"])
async def test_the_next_run_fills_the_new_columns_and_corrects_none_of_them(
    release, servers, upstream, tmp_path, tables, as_of
):
    for row in tables.rows["player_stats"]:
        row["wopr"] = 0.25
    folder = tables.save(tmp_path / "files")
    real = {"folder": str(folder), "as_of": as_of and as_of.isoformat()}
    standing = "select game_id, settled from nfl.games order by 1"
    async with released_deployment(release, servers, upstream, tmp_path, real) as world:
        await world.command("migrate")
        await world.start("publisher")
        before = await world.sql(standing)

        receipt = await world.refresh(nflverse_folder=folder, as_of=as_of)

        assert (receipt.held, await world.sql(standing)) == ([], before)
        # The release worked out its drives' ends in another way.
        assert await world.sql(CORRECTED_PARTS) == [("drives",)]
        assert await world.sql("select count(*), count(referee) from nfl.games") == [(6, 6)]
        assert await world.sql("select distinct wopr from nfl.player_game_stats") == [(0.25,)]
        assert await world.value("select count(*) from nfl.pbp") == len(tables.rows["plays"])
        assert await world.value("select count(pfr_id) from nfl.players") == len(tables.rows["players"])
        assert (await world.refresh(nflverse_folder=folder, as_of=as_of)).outcome == "unchanged"


@needs_real_data
@pytest.mark.parametrize("as_of", [day("09-19"), None], ids=["dated", "undated"])
async def test_the_next_run_mends_what_the_release_derived_wrongly(release, servers, upstream, tmp_path, as_of):
    folder = first_weeks().save(tmp_path / "files")
    real = {"folder": str(folder), "as_of": as_of and as_of.isoformat()}
    drive = "select yards from nfl.drives where (game_id, team, qtr, clock) = ('2025_01_CIN_CLE', 'CLE', 4, '00:19')"
    async with released_deployment(release, servers, upstream, tmp_path, real) as world:
        await world.command("migrate")
        await world.start("publisher")
        await world.start("health", health_controller_write="disabled")
        assert await world.value(drive) == 3
        assert json.loads((await world.command("status", "--json")).stdout)["awaiting_mapping"] == [2025]

        receipt = await world.refresh(nflverse_folder=folder, as_of=as_of)

        assert (receipt.held, await world.value(drive)) == ([], 28)
        assert await world.sql("select distinct cause from nfl.corrections") == [("mapping",)]
        await assert_new_columns_are_filled(world)
        assert set((await judged(world)).values()) == {("available",)}
        assert "Mapping" not in (await world.command("status")).stdout


def test_every_released_promise_is_still_made(release):
    released, current = ((root / "schemas/promised.txt").read_text().splitlines() for root in (release.folder, ROOT))

    assert set(released) - set(current) == set()


def test_the_archive_is_the_released_commit():
    made = subprocess.run(["git", "archive", COMMIT, *ARCHIVED], cwd=ROOT, capture_output=True)
    if made.returncode:
        pytest.skip("this clone does not reach back to the release")

    def files(archive):
        return {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}

    with tarfile.open(ARCHIVE) as kept, tarfile.open(fileobj=BytesIO(made.stdout)) as fresh:
        assert files(kept) == files(fresh)
