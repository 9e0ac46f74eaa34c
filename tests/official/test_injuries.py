import asyncpg
import pytest

from gridwire_local.simulator import nflverse
from gridwire_schemas import topics
from gridwire_schemas.releases import Reason
from tests.support.data import day


async def coverage(world, week):
    return {item["team"]: item["coverage"] for item in (await world.get("/v1/injuries", week=week))["items"]}


async def test_questionable_then_out_then_questionable_is_three_dated_changes(running, tables):
    row = tables.rows["injuries"][0]
    for date, status in (("09-03", "Questionable"), ("09-04", "Out"), ("09-05", "Questionable")):
        row["report_status"] = status
        await running.release(tables, day(date), "injuries")

    (report,) = (await running.get("/v1/injuries", week=1, team=row["team"], history=True))["items"]

    steps = [(step["first_seen_at"], change) for step in report["history"] for change in step["changes"]]
    own = [(at, change["after"]["report_status"]) for at, change in steps if change["player_id"] == row["gsis_id"]]
    assert [status for _, status in own] == ["Questionable", "Out", "Questionable"]
    assert len({at for at, _ in own}) == 3
    with pytest.raises(asyncpg.RestrictViolationError):
        await running.sql("delete from nfl.injury_reports where revision = 2")


async def test_a_player_who_leaves_the_report_is_not_listed(running, tables):
    await running.release(tables, day("09-03"), "injuries")
    gone = tables.rows["injuries"].pop(0)

    receipt = await running.release(tables, day("09-04"), "injuries")

    (change,) = (await running.events(topics.INJURIES, f"2025_01_{gone['team']}"))[-1].changes
    assert (receipt.counts.replaced, change.player_id, change.kind) == (1, gone["gsis_id"], "not_listed")
    assert not await running.sql("select from nfl.injuries where week = 1 and player_id = $1", gone["gsis_id"])


async def test_a_missing_file_is_unavailable_and_never_nobody_is_hurt(running, tables):
    tables.rows["injuries"] = []
    await running.release(tables, day("09-08"))

    receipt = await running.refresh("injuries")

    assert (receipt.outcome, receipt.reason) == ("failed", Reason.NOT_FOUND)
    items = (await running.get("/v1/injuries", week=1))["items"]
    assert [(item["coverage"], item["players"]) for item in items] == [("unavailable", None)] * 4


async def test_a_missing_week_is_flagged_for_the_teams_that_play_and_not_for_those_on_a_bye(running, league):
    playing, resting = league.week(2)
    league.matches.remove(resting)
    tables = nflverse.tables(league, league.matches)
    tables.rows["injuries"] = [row for row in tables.rows["injuries"] if row["week"] != 2]

    await running.release(tables)
    await running.refresh("injuries")

    assert await coverage(running, 2) == {playing.away.code: "unavailable", playing.home.code: "unavailable"}
    assert set((await coverage(running, 3)).values()) == {"reported"}


async def test_coverage_is_per_team_and_a_blank_status_is_not_cleared(running, league, tables):
    thursday = {league.week(2)[0].away.code, league.week(2)[0].home.code}
    kept = [row for row in tables.rows["injuries"] if row["week"] == 2 and row["team"] in thursday]
    tables.rows["injuries"] = [row | {"report_status": ""} for row in kept]

    await running.release(tables, day("09-09"))
    await running.refresh("injuries")

    assert {team for team, state in (await coverage(running, 2)).items() if state == "reported"} == thursday
    assert await running.sql("select distinct report_status from nfl.injuries") == [(None,)]


async def test_reports_get_their_game_ids_when_the_schedule_comes_later(running, league, tables):
    match = league.week(1)[0]
    await running.release(tables, day("09-08"), "injuries")

    await running.refresh("games")

    first, linked = await running.events(topics.INJURIES, f"2025_01_{match.home.code}")
    assert (first.game_id, linked.game_id, linked.revision) == (None, match.game_id, 1)
    assert linked.version > first.version


async def test_an_undated_folder_cannot_rewrite_a_report(running, tables, tmp_path):
    await running.release(tables, day("09-04"), "injuries")
    before = await running.content()
    tables.rows["injuries"][0]["report_status"] = "Doubtful"

    receipt = await running.refresh("injuries", nflverse_folder=tables.save(tmp_path))

    assert (receipt.reason, await running.content()) == (Reason.UNDATED_FOLDER, before)


async def test_a_report_that_a_newer_release_lacks_stays_and_is_named_on_the_receipt(running, tables):
    await running.release(tables, day("09-04"), "injuries")
    before = await running.content()
    tables.rows["injuries"] = [row for row in tables.rows["injuries"] if (row["week"], row["team"]) != (1, "GB")]

    receipt = await running.release(tables, day("09-05"), "injuries")

    assert ([held.unit for held in receipt.held], await running.content()) == (["2025_01_GB"], before)
