"""The table lanes have what games have: the gate, atomic units, receipts, an alarm, and nothing lost quietly."""

import hashlib
import json
from dataclasses import replace

import pytest

from gridwire_cli.lanes import official_lanes
from gridwire_core.packing import packed
from gridwire_core.releases.runs import Runner
from gridwire_core.releases.sources import FolderSource
from gridwire_core.settings import Settings
from gridwire_local.simulator.feeds import Reply
from gridwire_nfl.datasets import TABLE_DATASETS
from gridwire_nfl.relations.pbp import PBP
from gridwire_nfl.relations.tables import RELATIONS_OF_LANES
from gridwire_schemas import topics
from gridwire_schemas.base import TABLE_LANES
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.releases import LaneReceipt
from tests.support.data import day
from tests.support.runs import Recorder
from tests.support.waiting import eventually

SNAPS = "select game_id, pfr_player_id, offense_snaps, position from nfl.snap_counts order by 1, 2"


def reasons(receipt):
    return " ".join(held.reason for held in receipt.held)


async def test_each_table_has_the_columns_that_are_declared(world):
    query = "select column_name from information_schema.columns where (table_schema, table_name) = ('nfl', $1)"

    assert tuple(RELATIONS_OF_LANES) == tuple(lane.name for lane in TABLE_DATASETS) == TABLE_LANES
    for relation in (PBP, *(one for some in RELATIONS_OF_LANES.values() for one in some)):
        assert {name for (name,) in await world.sql(query, relation.name)} == {*relation.stored, *relation.aliases}
    assert len(PBP.columns) == 372


async def test_one_lane_that_fails_raises_its_own_alarm_and_stops_no_other(running, more, tables):
    running.upstream.release(more)
    running.upstream.overrides["tags/snap_counts"] = Reply(500)
    running.values |= {"tables": "all", "tables_check_seconds": 0.2}
    await running.release(tables)
    await running.start("ingest_tables", "health")

    async def settled():
        health = await running.get("/v1/health")
        states = {lane["lane"]: lane["state"] for lane in health["tables"]}
        return states == dict.fromkeys(TABLE_LANES, "ok") | {"snap_counts": "failing"} and health

    health = await eventually(settled, 60)

    assert ({lane["lane"] for lane in health["lanes"]}, health["games"]["incomplete"]) == (
        {"games", "injuries", "live"},
        4,
    )
    assert await running.value("select count(*) from nfl.rosters") == len(more.rows["rosters"])
    assert {receipt.lane for receipt in await running.events(topics.RECEIPTS)} == {"games"}
    assert {event.lane for event in await running.events(topics.TABLES)} == set(TABLE_LANES)
    status = await running.command("status", "--json")
    assert "snap_counts: its runs for 2025 keep failing (unreachable)" in json.loads(status.stdout)["alarms"]


async def test_a_folder_that_lacks_a_table_is_no_alarm(running, tmp_path):
    for _ in range(3):
        assert (await running.refresh("rosters", nflverse_folder=tmp_path)).reason == "not_found"

    (lane,) = (await running.sweep(tables="rosters", nflverse_folder=tmp_path)).plan.tables

    assert (lane.alarm, lane.detail) == (False, "the folder has no file for it")


def test_the_lanes_together_ask_github_for_33_listings_an_hour():
    settings = Settings.of({})
    lanes = {name: upstream.lane for name, upstream in official_lanes(settings).items()}
    tags = {name: {lane.wanted(one, 2025).tag for one in lane.datasets} for name, lane in lanes.items()}

    assert sum(len(its) * 3600 / settings.lane_check_seconds(name) for name, its in tags.items()) == 33


async def test_the_gate_refuses_an_older_release_and_an_undated_folder_only_adds(running, more, league, tmp_path):
    first, second = (match.game_id for match in league.week(1))
    partial = more.copy()
    partial.drop(second, "snap_counts")
    await running.release(partial, day("09-09"), "snap_counts")
    stored = await running.sql(SNAPS)
    more.of("snap_counts", first)[0]["offense_snaps"] = 1

    older = await running.release(more, day("09-08"), "snap_counts")
    assert (older.reason, await running.sql(SNAPS)) == ("stale_release", stored)
    undated = await running.refresh("snap_counts", nflverse_folder=more.save(tmp_path / "files"))

    assert (undated.reason, undated.counts.inserted, undated.counts.held) == ("undated_folder", 1, 1)
    assert [row for row in await running.sql(SNAPS) if row[0] == first] == stored
    newer = await running.release(more, day("09-10"), "snap_counts")
    assert (newer.counts.replaced, (await running.refresh("snap_counts")).outcome) == (1, "unchanged")
    assert await running.value("select min(offense_snaps) from nfl.snap_counts") == 1


def half_a_game(rows):
    del rows[:15]


def a_whole_game(rows):
    del rows[:30]


def a_renamed_column(rows):
    for row in rows:
        row["pos"] = row.pop("position")


def a_zeroed_column(rows):
    for row in rows:
        row["offense_snaps"] = 0


def an_unreadable_row(rows):
    rows[0]["offense_snaps"] = "many"


def an_impossible_row(rows):
    rows[0]["offense_snaps"] = 5000


def a_row_without_its_game(rows):
    rows[0]["game_id"] = ""


def a_row_of_another_team(rows):
    rows[0]["team"] = "SEA"


def a_player_twice(rows):
    rows.append(rows[0] | {"offense_snaps": 3})


LOSSES = {
    half_a_game: "15 of the 30 rows",
    a_whole_game: "does not have these rows",
    a_renamed_column: "the column(s) position",
    a_zeroed_column: "the column(s) offense_snaps",
    an_unreadable_row: "offense_snaps is 'many'",
    an_impossible_row: "5000, which is impossible",
    a_row_without_its_game: "game_id is blank",
    a_row_of_another_team: "are not the teams of",
    a_player_twice: "another row has the same key",
}


async def test_what_a_release_loses_is_kept_and_named_at_every_run(running, more):
    await running.release(more, lane="snap_counts")
    stored = await running.sql(SNAPS)

    for lose, named in LOSSES.items():
        lose((lying := more.copy()).rows["snap_counts"])
        receipts = [await running.release(lying, lane="snap_counts"), await running.refresh("snap_counts")]
        assert (await running.sql(SNAPS), [named in reasons(one) for one in receipts]) == (stored, [True] * 2), named
        assert ("snap_counts_2025.csv/pos" in receipts[1].unknown_columns) == (lose is a_renamed_column)
        assert (await running.release(more, lane="snap_counts")).held == []


async def test_rows_are_not_worn_away_and_an_operator_can_accept_a_loss(running, more):
    await running.release(more, lane="snap_counts")
    counts = []
    for _ in range(3):
        del more.rows["snap_counts"][0]
        await running.release(more, lane="snap_counts")
        counts.append(await running.value("select count(*) from nfl.snap_counts"))

    reset = await running.command("reset-mark", "snap_counts", 2025, "--reason", "Upstream had listed three too many")

    assert (counts, reset.returncode, (await running.refresh("snap_counts")).held) == ([59, 58, 58], 0, [])
    assert await running.value("select count(*) from nfl.snap_counts") == 57


async def test_another_spelling_of_a_team_is_the_same_team(running, more):
    await running.release(more, lane="rosters")
    for row in more.rows["rosters"]:
        row["team"] = {"GB": "gnb"}.get(row["team"], row["team"])

    assert (await running.release(more, lane="rosters")).outcome == "unchanged"


FORGERIES = {
    "another game's rows": packed(b"2025_09_GB_KC,2025,9,X,GB,1,1,1\n", 1, {}),
    "a column that no table has": packed(b"1\n", 1, {'x"); drop table nfl.games; --': 1}),
    "more bytes than it says": packed(b"x" * 10**7, 1, {"game_id": 1}).model_copy(update={"size": 10}),
}


@pytest.mark.parametrize("forgery", FORGERIES)
async def test_a_unit_that_is_not_what_it_says_writes_nothing(running, more, tmp_path, forgery):
    recorder = Recorder()
    runner = Runner(TABLE_DATASETS[1], FolderSource(more.save(tmp_path / "files")), recorder, Stamper())
    assert [sent.error async for sent in runner.run([2025], await runner.look([2025]))] == [None]
    opening, unit, *rest = recorder.messages
    rows = FORGERIES[forgery].model_dump()
    columns = "game_id season week pfr_player_id team offense_snaps defense_snaps st_snaps"
    rows["filled"] = rows["filled"] or dict.fromkeys(columns.split(), 1)
    value, listed = json.dumps(json.loads(unit.value) | {"rows": rows}).encode(), json.loads(opening.value)
    listed["units"][unit.headers["ce_subject"]] = hashlib.sha256(value).hexdigest()

    await running.send(replace(opening, value=json.dumps(listed).encode()), replace(unit, value=value), *rest)
    await running.consumed("publisher", topics.INGEST_TABLES)

    (receipt,) = await running.events(topics.TABLES)
    assert (type(receipt), receipt.counts.held, receipt.counts.inserted) == (LaneReceipt, 1, 1)
    assert await running.value("select count(*) from nfl.snap_counts") == 30
