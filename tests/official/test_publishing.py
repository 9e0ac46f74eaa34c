import asyncio
from datetime import date

import asyncpg
import pytest

from gridwire_core.releases import runs
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_schemas import topics
from tests.support.data import day
from tests.trust.test_losses import defenders

MONDAY, TUESDAY, WEDNESDAY = day("09-08T09:00"), day("09-09T09:00"), day("09-10T09:00")


async def test_a_played_game_is_whole_in_tables_on_its_topic_and_over_http(running, league, tables):
    receipt = await running.release(tables, MONDAY)

    match = league.week(1)[0]
    game, (event,) = await running.game(match.game_id), await running.events(topics.GAMES, match.game_id)
    end = match.snaps[-1].after
    assert (receipt.outcome, receipt.counts.inserted) == ("advanced", 6)
    assert (game["status"], game["basis"], game["revision"], game["state"]) == ("final", "official", 1, "pending")
    assert (game["away"]["score"], sum(game["home"]["periods"])) == (end.away_score, end.home_score)
    assert len(game["plays"]) == len(match.snaps) + 1
    assert event.model_dump(mode="json").items() <= game.items()
    assert event.release_id == receipt.release_id
    assert (await running.game(league.week(2)[0].game_id))["basis"] == "schedule"


async def test_the_same_release_again_writes_nothing(running, tables):
    await running.release(tables, MONDAY)
    rows = await running.sql("select game_id, xmin::text from nfl.games order by 1")

    again = await running.refresh()

    assert (again.outcome, again.counts.reused, again.heads.advanced) == ("unchanged", 6, [])
    assert await running.sql("select game_id, xmin::text from nfl.games order by 1") == rows
    assert len(await running.events(topics.GAMES)) == 6


async def test_stats_ahead_of_the_schedules_score_are_not_published(running, league, tables):
    tables.rows["schedule"] = nflverse.tables(league, []).rows["schedule"]

    await running.release(tables, MONDAY)

    assert await running.value("select count(*) from nfl.player_game_stats") == 0
    assert await running.sql("select distinct status from nfl.games") == [("scheduled",)]


async def test_a_final_with_one_quarter_of_plays_is_held_until_a_release_completes_it(running, league, tables):
    game_id = league.week(1)[0].game_id
    tables.rows["plays"] = [row for row in tables.rows["plays"] if row["game_id"] != game_id or row["qtr"] == 1]

    receipt = await running.release(tables, MONDAY)
    assert [(held.unit, "plays_unfinished" in held.reason) for held in receipt.held] == [(game_id, True)]
    assert (await running.game(game_id))["home"]["score"] is None

    await running.release(nflverse.tables(league, league.week(1)), TUESDAY)
    assert (await running.game(game_id))["revision"] == 1


@pytest.mark.parametrize(
    ("dataset", "stat", "check"),
    [
        ("player_stats", "receptions", "completions"),
        ("player_stats", "passing_tds", "passing_tds"),
        ("team_stats", "rushing_yards", "team_totals"),
        ("schedule", "home_score", "points"),
    ],
)
async def test_a_game_that_does_not_add_up_is_held_and_the_others_publish(
    running, league, tables, dataset, stat, check
):
    bad, good = league.week(1)
    tables.of(dataset, bad.game_id)[0][stat] += 1

    receipt = await running.release(tables, MONDAY)

    assert f"{check}:" in receipt.held[0].reason
    assert await running.sql("select game_id from nfl.games where status = 'final'") == [(good.game_id,)]


async def test_after_seven_days_what_upstream_has_is_published_as_incomplete(running, league, tables):
    game_id = league.week(1)[0].game_id
    tables.drop(game_id, "plays")

    assert (await running.release(tables, day("09-14T16:59"))).counts.held == 1
    assert [one.unit for one in (await running.release(tables, day("09-14T17:00"))).incomplete] == [game_id]

    game = await running.game(game_id)
    assert (game["status"], game["state"], game["settled"]) == ("final", "incomplete", False)
    assert game["failed_checks"] == ["missing_plays: the game has no plays"]

    await running.release(nflverse.tables(league, league.week(1)), day("09-15"))
    (correction,) = await running.events(topics.CORRECTIONS)
    assert (correction.cause, correction.whole_parts, correction.changes) == ("completed", ["plays", "drives"], [])


async def test_a_lowered_stat_and_a_removed_line_take_effect_and_are_named(running, league, tables):
    game_id = league.week(1)[0].game_id
    await running.release(tables, MONDAY)
    lowered = tables.correct_rushing(game_id, -3)
    removed = next(row for row in defenders(tables, game_id) if not row["def_interceptions"] + row["def_sacks"])
    tables.rows["player_stats"].remove(removed)
    (team,) = (row for row in tables.of("team_stats", game_id) if row["team"] == removed["team"])
    for stat in ("def_tackles_solo", "def_pass_defended"):
        team[stat] -= removed[stat]

    receipt = await running.release(tables, TUESDAY)

    lines = {line["player_id"]: line for line in (await running.game(game_id))["players"]}
    (correction,) = (await running.get(f"/v1/games/{game_id}/corrections"))["items"]
    changes = {(c["key"], c["kind"], c["field"]): (c["before"], c["after"]) for c in correction["changes"]}
    yards = lowered["rushing_yards"]
    assert (receipt.counts.replaced, correction["revision"], correction["cause"]) == (1, 2, "upstream")
    assert lines[lowered["player_id"]]["rushing_yards"] == yards
    assert removed["player_id"] not in lines
    assert changes[lowered["player_id"], "changed", "rushing_yards"] == (yards + 3, yards)
    assert changes[removed["player_id"], "removed", "def_tackles_solo"] == (removed["def_tackles_solo"], None)


async def test_positions_model_floats_and_betting_lines_change_without_a_correction(running, league, tables):
    game_id = league.week(1)[0].game_id
    await running.release(tables, MONDAY)
    tables.of("player_stats", game_id)[0]["position"] = "FB"
    tables.of("plays", game_id)[0]["home_wp"] = 0.123
    tables.of("schedule", game_id)[0]["spread_line"] = 21.5

    await running.release(tables, TUESDAY)

    game = await running.game(game_id)
    assert (game["revision"], game["spread_line"], game["plays"][0]["home_wp"]) == (1, 21.5, 0.123)
    assert await running.events(topics.CORRECTIONS) == []


async def test_a_game_settles_with_the_first_stats_built_on_thursday(running, league, tables):
    game_id = league.week(1)[0].game_id
    await running.release(tables, day("09-11T03:59"))
    assert (await running.game(game_id))["settled"] is False

    await running.release(tables, day("09-11T09:00"))

    assert [(e.settled, e.revision) for e in await running.events(topics.GAMES, game_id)] == [(False, 1), (True, 1)]


async def test_a_game_that_a_wrong_day_settled_waits_again_once_its_day_is_right(running, league, tables):
    game_id, early = league.week(1)[0].game_id, tables.copy()
    early.of("schedule", game_id)[0]["gameday"] = "2025-08-31"
    await running.release(nflverse.tables(league, []), day("09-06"))

    for release, when in ((early, "09-08"), (tables, "09-09"), (tables, "09-12")):
        await running.release(release, day(when))

    results = [game for game in await running.events(topics.GAMES, game_id) if game.basis == "official"]
    assert [game.settled for game in results] == [True, False, True]
    moments = await running.events(topics.MOMENTS, game_id)
    told = [moment.kind for moment in moments if "settled" in (moment.kind, moment.retracted_kind)]
    assert told == ["settled", "retraction", "settled"]


@pytest.mark.parametrize("lost", [("schedule",), ("plays",), ("player_stats", "team_stats")], ids=str)
async def test_what_a_newer_release_lacks_stays(running, league, tables, lost):
    game_id = league.week(1)[0].game_id
    await running.release(tables, MONDAY)
    before = await running.content()
    tables.drop(game_id, *lost)

    receipt = await running.release(tables, TUESDAY)

    assert [held.unit for held in receipt.held] == [game_id]
    assert await running.content() == before


async def test_plays_that_are_switched_off_are_carried_forward_and_never_missing(running, league, tables):
    first, later = league.week(1)[0].game_id, league.week(2)[0].game_id
    await running.release(tables, MONDAY)
    newer = nflverse.tables(league, league.week(1) + league.week(2))
    newer.correct_rushing(first, 2)

    await running.release(newer, day("09-15T09:00"), plays="disabled")

    carried, collected = await running.game(first), await running.game(later)
    assert (carried["revision"], bool(carried["plays"]), bool(carried["home"]["periods"])) == (2, True, True)
    assert (collected["status"], collected["plays"], collected["failed_checks"]) == ("final", [], [])


async def test_a_game_that_moves_to_another_week_stays_one_game(running, league):
    match = league.week(1)[0]
    old_id = match.game_id
    await running.release(nflverse.tables(league, []), day("09-01"))
    match.week, match.kickoff = 11, day("11-16T18:00")

    receipt = await running.release(nflverse.tables(league, [match]), day("11-17T09:00"))

    listed = [game["game_id"] for game in (await running.get("/v1/games"))["items"]]
    assert receipt.held == []
    assert (len(listed), match.game_id in listed, old_id in listed) == (6, True, False)
    assert (await running.game(old_id))["superseded_by"] == match.game_id
    assert (await running.events(topics.GAMES, old_id))[-1].superseded_by == match.game_id
    assert (await running.http.get(f"/games/{old_id}")).headers["location"] == f"/games/{match.game_id}"


@pytest.mark.parametrize("nonsense", ["many", "99999999", "1.5"])
async def test_fifteen_games_publish_when_one_of_sixteen_is_malformed(running, nonsense):
    league = League(weeks=1)
    tables, bad = nflverse.tables(league, league.matches), league.matches[5].game_id
    tables.of("player_stats", bad)[0]["passing_yards"] = nonsense

    receipt = await running.release(tables, MONDAY)

    assert [(held.unit, f"passing_yards is '{nonsense}'" in held.reason) for held in receipt.held] == [(bad, True)]
    assert await running.value("select count(*) from nfl.games where status = 'final'") == 15


async def test_text_that_the_database_would_reject_or_that_is_too_long_costs_only_its_rows(running, league):
    tables = nflverse.tables(league, league.week(1) + league.week(2))
    rejected, oversized = league.week(1)
    tables.of("plays", rejected.game_id)[3]["desc"] = "a NUL \0 in the text"
    for row in tables.of("plays", oversized.game_id)[:20]:
        row["desc"] = "x" * 60_000

    receipt = await running.release(tables, day("09-15T09:00"))

    assert {one.unit: one.reason.partition(":")[0] for one in receipt.incomplete} == {
        rejected.game_id: "left_out",
        oversized.game_id: "left_out",
    }
    assert await running.value("select count(*) from nfl.games where status = 'final' and failed_checks = '{}'") == 2


async def test_two_games_that_share_an_espn_id_are_not_merged(running, tables):
    one, other = tables.rows["schedule"][:2]
    other["espn"] = one["espn"]

    await running.release(tables, MONDAY)

    assert await running.value("select count(*) from nfl.games where espn_id = $1 and revision = 1", one["espn"]) == 2


async def test_a_nonsense_hour_leaves_the_kickoff_unknown_and_the_game_published(running, tables):
    row = tables.rows["schedule"][0]
    row["gametime"] = "24:00"

    await running.release(tables, MONDAY)

    game = await running.game(row["game_id"])
    assert (game["status"], game["kickoff"], game["gameday"]) == ("final", None, str(date(2025, 9, 7)))


async def test_a_reader_never_sees_a_score_without_its_box_during_a_load(running):
    league = League(weeks=3)
    loading = asyncio.create_task(running.release(nflverse.tables(league, league.matches)))
    query = """select count(*), count(*) filter (where status <> 'final'
        or not exists (select from nfl.player_game_stats s where s.game_id = g.game_id)
        or not exists (select from nfl.plays p where p.game_id = g.game_id and description = 'END GAME'))
        from nfl.games g where home_score is not null"""
    seen = set()

    async with running.connection("reader") as reader:
        while not loading.done():
            seen.add(tuple(await reader.fetchrow(query)))

    assert (await loading).counts.inserted == 48
    assert any(0 < scored < 48 for scored, _ in seen)
    assert {partial for _, partial in seen} == {0}


async def test_the_schema_refuses_a_score_without_a_final(running, league, tables):
    await running.release(tables, MONDAY)

    with pytest.raises(asyncpg.CheckViolationError, match="scores_only_when_final"):
        await running.sql("update nfl.games set home_score = 7 where week = 2")


@pytest.mark.parametrize(
    ("dataset", "column"), [("player_stats", "fantasy_points"), ("team_stats", "targets"), ("plays", "down")]
)
async def test_a_column_that_upstream_renames_erases_nothing(running, tables, dataset, column):
    await running.release(tables, MONDAY)
    before = await running.content()
    for row in tables.rows[dataset]:
        row["renamed"] = row.pop(column, None)

    receipt = await running.release(tables, TUESDAY)

    assert [f"column(s) {column}" in held.reason for held in receipt.held] == [True, True]
    assert await running.content() == before


async def test_switching_plays_on_blocks_no_correction_of_a_game_that_has_none(running, league, tables):
    game_id = league.week(1)[0].game_id
    await running.release(tables, MONDAY, plays="disabled")
    tables.drop(game_id, "plays")
    tables.correct_rushing(game_id, 2)

    receipt = await running.release(tables, TUESDAY)

    assert (receipt.held, (await running.game(game_id))["revision"]) == ([], 2)


@pytest.mark.parametrize(
    ("dataset", "change"),
    [
        ("player_stats", {"team": None}),
        ("schedule", {"gameday": "9999-12-31"}),
        ("schedule", {"gameday": "0000-01-01"}),
    ],
    ids=str,
)
async def test_one_unreadable_row_holds_its_own_game_and_changes_nothing(running, league, tables, dataset, change):
    game_id = league.week(1)[0].game_id
    await running.release(tables, MONDAY)
    before = await running.content()
    tables.of(dataset, game_id)[-1].update(change)

    receipt = await running.release(tables, TUESDAY)

    assert [(held.unit, held.reason.split(":")[0]) for held in receipt.held] == [(game_id, "malformed")]
    assert await running.content() == before


async def test_a_refresh_sends_no_unit_of_a_committed_release_and_every_unit_once_one_is_missing(
    running, league, tables, monkeypatch
):
    await running.release(tables, MONDAY)
    monkeypatch.setattr(runs, "_ANSWER_SECONDS", 30)
    sent = len(await running.records(topics.INGEST_GAMES))

    assert (await running.refresh()).counts.reused == 6
    assert len(await running.records(topics.INGEST_GAMES)) == sent + 1

    monkeypatch.undo()
    await running.sql("delete from ledger.units where unit = $1", league.week(1)[0].game_id)
    assert (await running.refresh()).outcome == "unchanged"
    assert len(await running.records(topics.INGEST_GAMES)) == 2 * sent + 1


async def test_a_zero_stays_a_zero_and_an_unknown_stat_stays_unknown(running, tables):
    line = tables.rows["player_stats"][0] | {"penalties": None, "def_sacks": 0.5, "misc_yards": -2, "pt_blocked": 0}
    tables.rows["player_stats"][0] = line
    await running.release(tables, MONDAY)

    query = "select penalties, def_sacks, misc_yards, pt_blocked from nfl.player_game_stats where player_id = $1"

    assert await running.sql(query, line["player_id"]) == [(None, 0.5, -2, 0)]
