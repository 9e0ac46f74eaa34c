import json
from datetime import UTC, datetime, timedelta

import pytest

from gridwire_cli.diagnosis import database
from gridwire_cli.diagnosis.upstreams import Upstreams
from gridwire_core.kafka.connection import admin_client
from gridwire_core.settings import Settings
from gridwire_ingest_games.lane import GamesLane
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_local.stack.processes import HOST, free_port
from gridwire_schemas import topics

LANES = dict.fromkeys(("games_lane", "injuries_lane", "live_lane"), "enabled")


def faults(done):
    checks = json.loads(done.stdout)["checks"]
    return {one["name"]: f"{one['detail']} {one['advice']}" for one in checks if one["state"] == "fault"}


@pytest.fixture(autouse=True)
async def flushing(servers):
    await servers.set_fsync("on")
    yield
    await servers.set_fsync("off")


@pytest.fixture
def showing(upstream, league, tables):
    upstream.release(tables)
    upstream.show(espn.summary(league.week(2)[0], 10))
    return upstream


async def test_a_sound_deployment_has_no_fault_and_each_upstream_is_really_read(world, showing, league):
    done = await world.command("doctor", **LANES)

    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "0 fault(s), 0 warning(s)."), done.stdout
    for words in (f"the summary of {league.week(2)[0].game_id}", "read 6 file(s) of 2025", "hidden from reader"):
        assert words in done.stdout


async def test_every_fault_is_named_in_one_go_and_no_secret_is_shown_or_saved(world, showing, tmp_path):
    name = world.values["topic_prefix"]
    showing.overrides["/summary"] = Reply(200, b'{"header": "new, with a-github-token"}')
    showing.overrides["tags/injuries"] = Reply(401)
    showing.put_file("schedules", "games.csv.gz", b"no gzip")
    await world.sql("alter table nfl.plays disable row level security")
    await world.sql("delete from ledger.migrations where name like '0003%'")
    await world.sql(f"alter database {name} set synchronous_commit = off")
    async with admin_client(world.settings()) as admin:
        await admin.delete_topics([topics.GAMES.full_name(name)])
    wrong = {"health_database_url": world.values["health_database_url"].replace("health:", "health:hunter2")}

    done = await world.command(
        "doctor", "--json", "--save", tmp_path / "kept", github_token="a-github-token", **LANES, **wrong
    )

    expected = {
        "games": "games.csv.gz",
        "injuries": "GRIDWIRE_GITHUB_TOKEN",
        "live": "espn-summary.json",
        "kafka.topics": f"{name}.games.v1 does not exist",
        "database.fsync": "synchronous_commit=off",
        "database.migrations": "gridwire migrate",
        "login.health": "password authentication failed",
        "login.reader.fence": "open to reader",
    }
    found = faults(done)
    assert (done.returncode, found.keys()) == (1, expected.keys())
    assert [subject for subject, words in expected.items() if words not in found[subject]] == []
    assert {path.name: path.read_bytes() for path in (tmp_path / "kept").iterdir()} == {
        "games.csv.gz": b"no gzip",
        "espn-summary.json": b'{"header": "new, with [secret]"}',
    }
    assert "hunter2" not in done.stdout + done.stderr


async def test_with_both_servers_away_a_folder_is_still_read_and_no_upstream_is_asked(world, tables, tmp_path):
    closed = f"{HOST}:{free_port()}"
    away = {name: None for name in world.values if name.endswith("database_url")}
    away |= {"database_url": f"postgresql://owner:hunter2@{closed}/db", "kafka_bootstrap_servers": closed}

    done = await world.command("doctor", "--json", games_lane="enabled", nflverse_folder=tables.save(tmp_path), **away)

    states = {one["name"]: one["state"] for one in json.loads(done.stdout)["checks"]}
    assert (faults(done).keys(), states["games"], states["live"]) == ({"kafka", "database"}, "ok", "skipped")
    assert list(world.upstream.requests) == []


async def test_a_clock_that_differs_from_the_databases_is_a_fault(world, monkeypatch):
    monkeypatch.setattr(database, "utc_now", lambda: datetime.now(UTC) + timedelta(hours=1))

    found = [check.name async for check in database.check_database(world.settings()) if check.state == "fault"]

    assert found == ["database.clock"]


@pytest.mark.parametrize(
    ("late", "age", "state"), [(0, 0, "ok"), (900, 0, "fault"), (-900, 0, "fault"), (900, 900, "ok")]
)
async def test_the_clock_is_compared_with_an_upstreams_date_less_its_time_in_a_cache(
    upstream, monkeypatch, late, age, state
):
    date = (datetime.now(UTC) - timedelta(seconds=late)).strftime("%a, %d %b %Y %H:%M:%S GMT")
    monkeypatch.setattr("http.server.BaseHTTPRequestHandler.date_time_string", lambda _: date)
    upstream.overrides["scoreboard"] = Reply(200, b'{"events": []}', {"Age": str(age)})

    checks = Upstreams(Settings.of(upstream.settings | LANES), None).live()

    assert {check.name: check.state async for check in checks} == {"live": "ok", "live.clock": state}


async def test_a_listing_that_is_no_listing_is_kept(upstream, tmp_path):
    upstream.overrides["tags/schedules"] = Reply(200, b"<html>Sign in to the network</html>")

    checks = Upstreams(Settings.of(upstream.settings | LANES), tmp_path).official(GamesLane(plays=False))

    assert [check.state async for check in checks] == ["fault", "ok"]
    assert (tmp_path / "github-schedules.json").read_bytes() == b"<html>Sign in to the network</html>"


async def test_what_upstream_did_not_have_is_named_as_untried(upstream, league):
    tables = nflverse.tables(league, [])
    upstream.release(nflverse.Tables(tables.season, {"schedule": tables.rows["schedule"]}))
    upstreams = Upstreams(Settings.of(upstream.settings | LANES | {"seasons": "2025"}), None)

    games, *_ = [check async for check in upstreams.official(GamesLane(plays=False))]
    live, *_ = [check async for check in upstreams.live()]

    assert "upstream has no stats_player_week_2025" in games.detail
    assert "no summary was tried" in live.detail
