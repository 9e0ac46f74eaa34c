"""Backups, and what consumers are told after a restore. The runbook's commands are run as the page gives them."""

import asyncio
import os
import re
import stat
import subprocess
import sys
from collections import defaultdict
from datetime import timedelta

import httpx
import pytest

from gridwire_core.clock import utc_now
from gridwire_core.db import archives
from gridwire_core.db.database import open_database
from gridwire_core.db.relay import Relay
from gridwire_core.service import Runtime
from gridwire_core.settings import load_settings
from gridwire_health.audit import TopicAudit
from gridwire_local.simulator import espn, nflverse
from gridwire_local.stack import clients, downloads, places
from gridwire_local.stack.processes import HOST, Child, free_port
from gridwire_local.stack.servers import DATABASE, OWNER
from gridwire_local.stack.supervisor import as_environment
from gridwire_publisher.rules.changes import rows_by_part
from gridwire_schemas import topics
from gridwire_schemas.games import Game
from tests.support.data import ROOT
from tests.support.live import observe
from tests.support.programs import INSTALLED
from tests.support.topics import all_sent
from tests.upgrade.test_upgrade import release, released  # noqa: F401


def follow_runbook(heading, folder, environment):
    section = (ROOT / "docs/runbook.md").read_text().partition(f"### {heading}\n")[2].partition("\n#")[0]
    (script,) = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    variables = os.environ | environment | {"PATH": f"{INSTALLED}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["sh", "-ec", script], cwd=folder, env=variables, capture_output=True, text=True)


async def follow(world, heading):
    done = await asyncio.to_thread(follow_runbook, heading, world.folder, as_environment(world.values))
    assert done.returncode == 0, done.stderr


def binaries():
    return downloads.postgres_binaries(places.cache_dir(load_settings()), print)


async def by_hand(world, program, *arguments):
    command = [binaries() / program, f"--dbname={world.values['database_url']}", *arguments]
    done = await asyncio.to_thread(subprocess.run, command, cwd=world.folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


async def empty(world, servers, template="template1"):
    name = world.values["topic_prefix"]
    await servers.administer(f"drop database {name} with (force)")
    await servers.administer(f"create database {name} template {template} owner {OWNER}")


async def judge(world):
    await world.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
    await world.consumed("health", topics.OBSERVATIONS)
    await world.stop("health")
    await world.sweep(health_sweep_seconds=600)
    await all_sent(world)


async def kept_by_a_consumer(world, *read):
    """Each key's highest version."""
    kept = {}
    for topic in read:
        for record in await world.records(topic):
            if record.key not in kept or record.event().version > kept[record.key].version:
                kept[record.key] = record.event()
    return kept


async def assert_topics_equal_the_database(world):
    await all_sent(world)
    stored = "select game_id, greatest(g.version + (s.version is not null)::int, s.version), revision from nfl.games g"
    rows = await world.sql(f"{stored} left join nfl.situations s using (game_id)")
    kept = await kept_by_a_consumer(world, topics.GAMES, topics.LIVE)
    assert sorted((game.game_id, game.version, game.revision) for game in kept.values()) == sorted(rows)
    async with open_database(world.settings(), world.values["health_database_url"]) as database:
        assert (await TopicAudit(Runtime(world.settings()), database).run()).alarms("") == {}


async def revisions_with_two_contents(world):
    contents = defaultdict(set)
    for game in await world.events(topics.GAMES):
        if game.revision:
            contents["game", game.game_id, game.revision].add(repr(rows_by_part(game)))
    for correction in await world.events(topics.CORRECTIONS):
        contents["correction", correction.game_id, correction.revision].add(repr(correction.changes))
    for report in await world.events(topics.INJURIES):
        contents["report", report.key, report.revision].add(repr(report.players))
    return [name for name, seen in contents.items() if len(seen) > 1]


def box(game):
    return rows_by_part(Game.model_validate(game) if isinstance(game, dict) else game)


@pytest.mark.parametrize("way", ["restore", "by hand"])
async def test_after_a_restore_consumers_end_with_the_databases_values_and_no_revision_is_used_twice(
    running, servers, league, way
):
    (corrected, _), (played, in_play), (unlisted, kicked_off) = ([m.game_id for m in league.week(n)] for n in (1, 2, 3))
    early = nflverse.tables(league, league.week(1))
    early.rows["schedule"] = [row for row in early.rows["schedule"] if row["game_id"] != unlisted]
    early.rows["injuries"] = [row for row in early.rows["injuries"] if row["week"] == 1]
    await running.release(early)
    await running.refresh("injuries")
    await observe(running, espn.summary(league.week(2)[1], 20))
    await judge(running)
    await follow(running, "Backing up")
    good, good_reports = await running.game(corrected), await kept_by_a_consumer(running, topics.INJURIES)

    bad = nflverse.tables(league, [*league.week(1), league.week(2)[0], league.week(3)[0]])
    bad.correct_rushing(corrected, 9)
    injured = bad.rows["injuries"][0]
    injured["report_status"], report = "Doubtful", f"2025_01_{injured['team']}"
    await running.release(bad)
    await running.refresh("injuries")
    await observe(running, espn.summary(league.week(2)[1], 60), espn.summary(league.week(3)[1], 10))
    await judge(running)
    assert [(await running.game(game_id))["revision"] for game_id in (corrected, played, unlisted)] == [2, 1, 1]
    await running.stop("publisher", "gateway")

    if way == "restore":
        await follow(running, "Restoring")
    else:
        await empty(running, servers)
        await by_hand(running, "pg_restore", "--no-owner", "--exit-on-error", "gridwire.dump")
        await follow(running, "Restoring by other means")
    await running.start("publisher", "gateway")

    await assert_topics_equal_the_database(running)
    kept = await kept_by_a_consumer(running, topics.GAMES, topics.LIVE)
    assert (kept[corrected].revision, box(kept[corrected])) == (3, box(good))
    assert [(kept[one].basis, kept[one].home.score) for one in (played, unlisted, kicked_off)] == [
        ("schedule", None)
    ] * 3
    assert (kept[in_play].basis, len(kept[in_play].plays)) == ("live", 20)
    undone = (await running.events(topics.CORRECTIONS, corrected))[-1]
    assert (undone.revision, {c.after - c.before for c in undone.changes if c.field == "rushing_yards"}) == (3, {-9})
    restored_report = (await kept_by_a_consumer(running, topics.INJURIES))[report]
    assert (restored_report.revision, restored_report.players) == (3, good_reports[report].players)
    assert [(await running.events(topics.VERDICTS, one))[-1].revision for one in (played, unlisted)] == [0, 0]
    assert await running.value("select count(*) from nfl.situations", login="reader") == 0
    await judge(running)
    assert [(await running.game(match.game_id))["state"] for match in league.week(1)] == ["available"] * 2

    later = nflverse.tables(league, [*league.week(1), league.week(2)[0], league.week(3)[0]])
    for game_id in (corrected, played, unlisted):
        later.correct_rushing(game_id, 2)
    later.rows["injuries"][0]["report_status"] = "Probable"
    await running.release(later)
    await running.refresh("injuries")
    await judge(running)
    assert [(await running.game(game_id))["revision"] for game_id in (corrected, played, unlisted)] == [4, 2, 2]
    await assert_topics_equal_the_database(running)
    assert await revisions_with_two_contents(running) == []


async def test_a_game_that_moved_after_the_backup_is_one_game_after_the_restore(running, league, tables):
    await running.release(tables)
    await follow(running, "Backing up")
    row = tables.rows["schedule"][-1]
    old_id, new_id = row["game_id"], row["game_id"].replace("_03_", "_05_")
    row |= {"game_id": new_id, "week": 5, "gameday": "2025-10-05"}
    await running.release(tables)
    await all_sent(running)
    await running.stop("publisher", "gateway")

    await follow(running, "Restoring")
    await running.start("publisher")

    await assert_topics_equal_the_database(running)
    kept = await kept_by_a_consumer(running, topics.GAMES)
    assert (kept[old_id].superseded_by, kept[new_id].superseded_by) == (None, old_id)
    await running.refresh()
    await assert_topics_equal_the_database(running)
    kept = await kept_by_a_consumer(running, topics.GAMES)
    assert (kept[old_id].superseded_by, kept[new_id].superseded_by) == (new_id, None)


async def test_a_game_that_only_espn_had_shown_goes_on_above_its_closing_even_under_a_slow_clock(running, league):
    still_live, scheduled = league.week(1)
    await follow(running, "Backing up")
    await observe(running, espn.summary(still_live, 10), espn.summary(scheduled, 10))
    await all_sent(running)
    await running.stop("publisher", "gateway")
    await follow(running, "Restoring")
    yesterday = utc_now() - timedelta(days=1)
    await running.start("publisher", clock=lambda: yesterday)

    await observe(running, espn.summary(still_live, 20), at=yesterday)
    await running.release(nflverse.tables(league, []), yesterday - timedelta(days=1))

    await all_sent(running)
    kept = await kept_by_a_consumer(running, topics.GAMES, topics.LIVE)
    assert [type(kept[match.game_id]) for match in (still_live, scheduled)] == [Game, Game]
    assert (len(kept[still_live.game_id].plays), kept[scheduled.game_id].basis) == (20, "schedule")


async def test_a_backups_unsent_events_are_withheld_once_their_revisions_stand_for_something_else(
    running, servers, league, tables, monkeypatch
):
    async def copy_as(suffix):
        await running.stop("publisher")
        name = running.values["topic_prefix"]
        await servers.administer(
            f"select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '{name}'"
        )
        await servers.administer(f"create database {name}_{suffix} template {name}")
        return f"{name}_{suffix}"

    async def correct(yards):
        changed = tables.copy()
        changed.correct_rushing(league.week(1)[0].game_id, yards)
        changed.rows["injuries"][0]["report_primary_injury"] = f"Injury {yards}"
        running.upstream.release(changed)
        await asyncio.gather(running.refresh(), running.refresh("injuries"))

    await running.stop("gateway")
    await correct(0)
    await all_sent(running)
    before = await copy_as("before")
    with monkeypatch.context() as stuck:
        stuck.setattr(Relay, "_open_topics", lambda _: [topics.RECEIPTS.name])
        await running.start("publisher")
        await correct(1)
        with_unsent = await copy_as("unsent")
    await empty(running, servers, template=before)
    await running.start("publisher")
    await correct(2)
    await all_sent(running)
    await running.stop("publisher")

    await empty(running, servers, template=with_unsent)
    assert (await running.command("republish")).returncode == 0
    await running.start("publisher")

    await assert_topics_equal_the_database(running)
    assert [kind for kind, *_ in await revisions_with_two_contents(running) if kind != "correction"] == []


async def test_an_empty_or_younger_database_overwrites_nothing_unless_forced(running, servers, league, tables):
    await running.release(tables)
    await all_sent(running)
    await running.stop("publisher", "gateway")
    held = await running.events(topics.GAMES)
    await empty(running, servers, template=DATABASE)
    await running.sql("update ledger.migrations set applied_at = now()")

    when_empty = await running.command("republish")
    async with open_database(running.settings(), running.values["health_database_url"]) as database:
        outcome = await TopicAudit(Runtime(running.settings(health_repairs="enabled")), database).run()
    await running.start("publisher")
    await running.refresh("injuries")
    when_younger = await running.command("republish")

    assert [one.kind for one in outcome.drift[topics.GAMES]] == ["foreign"] * 6
    assert (when_empty.returncode, "The database is empty" in when_empty.stderr) == (1, True)
    assert (when_younger.returncode, "2 results that this database lacks" in when_younger.stderr) == (1, True)
    assert await running.events(topics.GAMES) == held
    assert (await running.command("republish", "--force")).returncode == 0
    await assert_topics_equal_the_database(running)


@pytest.mark.parametrize("lane", ["games", "injuries"])
async def test_no_run_loads_an_empty_database_beside_a_topic_that_is_not(running, servers, tables, lane):
    topic = topics.TOPICS[lane]
    await running.release(tables, lane=lane)
    await all_sent(running)
    await running.stop("publisher", "gateway")
    held = await running.events(topic)
    await empty(running, servers, template=DATABASE)
    await running.start("publisher")

    refused = await running.refresh(lane)
    await all_sent(running)

    assert (refused.outcome, "may hold the only copy" in refused.detail) == ("refused", True)
    assert held
    assert await running.events(topic) == held
    assert (await running.command("republish", "--force")).returncode == 0
    assert (await running.refresh(lane)).succeeded
    await assert_topics_equal_the_database(running)
    if lane == "games":
        assert await running.sql("select distinct revision from nfl.games where status = 'final'") == [(2,)]


async def test_a_restore_that_fails_leaves_what_was_there(running, tables, tmp_path):
    good, cut, text, newer, foreign = (tmp_path / name for name in ("good", "cut", "text", "newer", "foreign"))
    await running.release(tables)
    assert (await running.command("backup", good)).returncode == 0
    cut.write_bytes(good.read_bytes()[:-100])
    text.write_text("select 1;")
    await running.sql("insert into ledger.migrations (name) values ('9999_later')")
    await running.command("backup", newer)
    await running.sql("delete from ledger.migrations where name = '9999_later'")
    await by_hand(running, "pg_dump", "--format=custom", "--schema=public", f"--file={foreign}")
    await running.refresh("injuries")
    there = await running.content()

    async def refused(file, words, **overrides):
        done = await running.command("restore", file, **overrides)
        assert (done.returncode, words in done.stderr, await running.content()) == (1, True, there), done.stderr

    await refused(good, "still connected, as publisher")
    await running.stop("publisher", "gateway")
    await refused(cut, "the database is as it was")
    await refused(text, "cannot be read as a backup")
    await refused(newer, "newer Gridwire (9999_later)")
    await refused(foreign, "no backup of a Gridwire database")
    await refused(good, "Kafka", kafka_bootstrap_servers=f"{HOST}:{free_port()}")
    await running.sql("create view public.mine as select game_id from nfl.games")
    await refused(good, "drop them first: mine")


async def test_a_backup_is_private_and_whole_and_no_password_is_an_argument(world, tmp_path, monkeypatch):
    file, tools, log = tmp_path / "backups/gridwire.dump", tmp_path / "tools", tmp_path / "arguments"
    for folder in (file.parent, tools):
        folder.mkdir()
    for program in ("pg_dump", "pg_restore", "psql"):
        (tools / program).write_text(f'#!/bin/sh\necho {program} "$@" >> {log}\nexec {binaries() / program} "$@"\n')
        (tools / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")

    assert [(await world.command(name, file)).returncode for name in ("backup", "restore")] == [0, 0]
    whole = file.read_bytes()
    await world.sql("create table nfl.unreadable ()")
    await world.sql("revoke all on nfl.unreadable from current_user")
    failed = await world.command("backup", file)

    assert (failed.returncode, "No backup was written" in failed.stderr) == (1, True)
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode), list(file.parent.iterdir())) == (whole, 0o600, [file])
    assert "psql --no-password" in log.read_text()
    assert archives.split_password(world.values["database_url"])[1] not in log.read_text()


async def test_a_backup_has_every_schema_that_the_migrations_make(world):
    made = await world.sql("select nspname from pg_namespace where nspowner = current_user::regrole")

    assert {name for (name,) in made} == set(archives.SCHEMAS)


async def test_a_plain_dump_of_the_releases_database_restores_and_is_migrated(released, servers, league):  # noqa: F811
    await released.sql("create table public.an_operators_own ()")
    await by_hand(released, "pg_dump", "--format=custom", "--file=gridwire.dump")
    lines = "select game_id, player_id, rushing_yards from nfl.player_game_stats order by 1, 2"
    backed_up = await released.sql(lines)

    await follow(released, "Restoring")

    assert await released.sql(lines) == backed_up != []
    assert (await released.command("migrate")).stdout == "The database is up to date.\nEvery topic exists.\n"
    await released.start("publisher")
    await released.consumed("publisher", topics.INGEST_GAMES)
    assert (await released.sweep()).plan.states["available"] == 2
    await assert_topics_equal_the_database(released)


def test_the_runbook_backs_up_a_local_stack_running_or_not_and_moves_it_to_a_new_server(tables, tmp_path):
    port, environment = free_port(), {"GRIDWIRE_DATA_DIR": str(tmp_path / "data")}
    files, backup = tables.save(tmp_path / "files"), tmp_path / "gridwire.dump"

    def up(name, *arguments):
        command = [INSTALLED / "gridwire", "up", "--port", str(port), "--from", files, "--seasons", "2025", *arguments]
        return Child("up", command, tmp_path / f"{name}.log", {"env": os.environ | environment, "cwd": tmp_path})

    def games():
        listed = httpx.get(f"http://{HOST}:{port}/v1/games", trust_env=False).json()["items"]
        return [(game["game_id"], game["version"], game["state"] == "available") for game in listed]

    def step(heading):
        return follow_runbook(heading, tmp_path, environment)

    assert ("No stack has kept a database" in step("Backing up").stderr, backup.exists()) == (True, False)
    first, moved = up("first"), up("moved", "--state", "moved")
    try:
        first.start()
        first.wait_until(lambda: "games 2025: advanced" in first.log.read_text())
        first.wait_until(lambda: sum(available for *_, available in games()) == 2)
        stored = games()
        assert step("Backing up").returncode == 0
        assert "already running" in step("Restoring").stderr
        first.stop(60)
        for heading in ("Restoring", "Backing up", "Moving a local stack"):
            done = step(heading)
            assert done.returncode == 0, done.stderr
        moved.start()
        moved.wait_until(lambda: "Gridwire is up" in moved.log.read_text())
        moved.wait_until(lambda: games() == stored)
    finally:
        for stack in (first, moved):
            stack.stop(60)


def test_without_fitting_tools_or_a_downloader_the_message_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)

    with pytest.raises(places.StackError, match=r"The server is PostgreSQL 99.*Put them on PATH"):
        clients.client_programs(99, tmp_path, print)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://me:p%40ss:w@db:5432/x?sslmode=require", ("postgresql://me@db:5432/x?sslmode=require", "p@ss:w")),
        ("postgres://me@[::1]/x?password=a%26b&sslmode=require", ("postgres://me@[::1]/x?sslmode=require", "a&b")),
        ("postgresql:///x?host=/run/postgresql", ("postgresql:///x?host=/run/postgresql", None)),
    ],
)
def test_a_password_is_taken_out_of_a_url_wherever_it_stands(url, expected):
    assert archives.split_password(url) == expected
