"""Nothing stored is lost quietly, nothing impossible is published, and a bad row costs that row."""

import json
from datetime import timedelta

import asyncpg
import pytest

from gridwire_ingest_games.lane import GamesLane
from gridwire_local.simulator import nflverse
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.lies import name_rushers
from tests.support.verdicts import judged
from tests.trust.test_keeping import assert_changes_nothing

MONDAY, TUESDAY, LATE = day("09-08T09:00"), day("09-09T09:00"), day("09-20")
DEFENDERS = ("DE", "LB", "CB", "S")


@pytest.fixture
def game_id(league):
    return league.week(1)[0].game_id


def defenders(tables, game_id):
    return [row for row in tables.of("player_stats", game_id) if row["position"] in DEFENDERS]


def without_defenders(tables, game_id):
    gone = defenders(tables, game_id)
    tables.rows["player_stats"] = [row for row in tables.rows["player_stats"] if row not in gone]


def without_some_plays(tables, game_id):
    gone = tables.of("plays", game_id)[20:80:6]
    tables.rows["plays"] = [row for row in tables.rows["plays"] if row not in gone]


def changed(dataset, at=0, **values):
    return lambda tables, game_id: tables.of(dataset, game_id)[at].update(values)


DAMAGE = {
    "defenders without ids": lambda t, game_id: [row.update(player_id=None) for row in defenders(t, game_id)],
    "defenders gone": without_defenders,
    "plays gone": without_some_plays,
    "plays that contradict the lines' yards": lambda t, game_id: [
        row.update(yards_gained=1) for row in t.of("plays", game_id)
    ],
    "-7 interceptions": changed("player_stats", passing_interceptions=-7),
    "30,000 lost fumbles": changed("player_stats", fumbles_lost_total=30_000),
    "1e308 points": changed("player_stats", fantasy_points=1e308),
    "a ninth down": changed("plays", 5, down=9),
    "lost fumbles that the team lacks": changed("player_stats", fumbles_lost_total=3),
}


async def test_damage_is_held_before_a_result_and_changes_nothing_after_it(running, league, game_id):
    for hour, (name, damage) in enumerate(DAMAGE.items()):
        damage(tables := nflverse.tables(league, league.week(1)), game_id)
        receipt = await running.release(tables, MONDAY.replace(hour=hour))
        assert ([held.unit for held in receipt.held], (await running.game(game_id))["revision"]) == ([game_id], 0), name
    await running.release(nflverse.tables(league, league.week(1)), day("09-08T23:00"))
    before = await running.content()

    for hour, (name, damage) in enumerate(DAMAGE.items()):
        damage(tables := nflverse.tables(league, league.week(1)), game_id)
        receipt = await running.release(tables, TUESDAY.replace(hour=hour))
        assert ([held.unit for held in receipt.held], await running.content()) == ([game_id], before), name


@pytest.mark.parametrize("part", ["players", "plays"])
async def test_after_seven_days_a_result_is_published_without_its_bad_row_and_says_so(observing, tables, game_id, part):
    dataset = "player_stats" if part == "players" else "plays"
    sound = len(tables.of(dataset, game_id))
    if part == "players":
        defenders(tables, game_id)[0]["def_interceptions"] = -7
    else:
        tables.of("plays", game_id)[9]["play_id"] = tables.of("plays", game_id)[8]["play_id"]

    receipt = await observing.release(tables, LATE)

    game = await observing.game(game_id)
    assert (game["status"], len(game[part]), game["settled"]) == ("final", sound - 1, False)
    assert game["failed_checks"][0].startswith("left_out: ")
    assert ("def_interceptions of -7" if part == "players" else "play_id") in receipt.incomplete[0].reason
    assert (await judged(observing))[game_id] == ("incomplete", "failed_check")


@pytest.mark.parametrize(
    ("dataset", "column", "field"),
    [
        ("schedule", "gametime", "kickoff"),
        ("schedule", "spread_line", "spread_line"),
        ("schedule", "location", "neutral_site"),
        ("plays", "rusher_player_id", "rusher_player_id"),
        ("plays", "fixed_drive_result", "result"),
        ("player_stats", "fg_long", "fg_long"),
        ("players", "position", "position"),
    ],
)
async def test_a_renamed_column_erases_nothing_even_under_a_new_mapping(
    running, tables, monkeypatch, dataset, column, field
):
    name_rushers(tables)
    tables.rows["schedule"][0]["location"] = "Neutral"
    await running.release(tables, MONDAY)
    before = await running.content()
    for row in tables.rows[dataset]:
        row["renamed"] = row.pop(column, None)
    monkeypatch.setattr(GamesLane, "mapping_version", GamesLane.mapping_version + 1)

    receipt = await running.release(tables, TUESDAY)

    assert {f" {field}," in held.reason.partition("lacks the column(s)")[2] for held in receipt.held} == {True}
    assert await running.content() == before


async def test_a_column_that_turns_to_zeros_is_lost_too(running, tables):
    await running.release(tables, MONDAY)
    before = await running.content()
    for row in tables.rows["player_stats"] + tables.rows["team_stats"]:
        row["def_tackles_solo"] = 0

    receipt = await running.release(tables, TUESDAY)

    assert (receipt.counts.held, await running.content()) == (2, before)


async def test_a_loss_holds_back_no_correction_and_no_result(observing, league, tables, game_id):
    await observing.release(tables, MONDAY)
    kickoff, later = (await observing.game(game_id))["kickoff"], nflverse.tables(league, league.matches)
    line = later.correct_rushing(game_id, 4)
    defenders(later, game_id)[0]["def_sacks"] = "many"
    for row in later.rows["schedule"] + later.rows["player_stats"]:
        row.pop("gametime", None), row.pop("targets", None)

    await observing.release(later)

    game, (correction,) = await observing.game(game_id), await observing.events(topics.CORRECTIONS)
    stored = next(one for one in game["players"] if one["player_id"] == line["player_id"])
    assert (stored["rushing_yards"], game["kickoff"]) == (line["rushing_yards"], kickoff)
    assert {change.field for change in correction.changes} == {"rushing_yards", "fantasy_points", "fantasy_points_ppr"}
    assert set((await judged(observing)).values()) == {("available", "upstream_regressed")}


async def test_an_injury_report_keeps_a_lost_column_and_a_player_whose_row_is_bad(running, tables):
    await running.release(tables, MONDAY, "injuries")
    before = await running.content()
    tables.rows["injuries"][0]["gsis_id"] = None
    for row in tables.rows["injuries"]:
        del row["report_primary_injury"]

    receipts = [await running.release(tables, TUESDAY, "injuries"), await running.refresh("injuries")]

    assert ([receipt.counts.held for receipt in receipts], await running.content()) == ([8, 8], before)


@pytest.mark.parametrize("dated", [True, False], ids=["release", "undated folder"])
async def test_switching_plays_on_and_off_gives_the_state_of_a_fresh_load(observing, tables, game_id, tmp_path, dated):
    tables.drop(game_id, "plays")
    observing.upstream.release(tables, LATE)
    source, states = {} if dated else {"nflverse_folder": tables.save(tmp_path)}, []

    for plays in ("disabled", "enabled", "disabled"):
        await observing.refresh(plays=plays, **source)
        states.append((await judged(observing))[game_id])

    assert states == [("available",), ("incomplete", "missing_part"), ("available",)]
    assert await observing.events(topics.CORRECTIONS, game_id) == []


async def test_the_better_source_settles_overtime_and_fantasy_points_and_that_is_said(observing, league):
    match = league.week(1)[0]
    match.goes_to_overtime = True
    tables = nflverse.tables(league, [match])
    tables.of("schedule", match.game_id)[0]["overtime"] = 0
    line = tables.of("player_stats", match.game_id)[0]
    points, line["fantasy_points"] = line["fantasy_points"], line["fantasy_points"] + 5

    await observing.release(tables)

    game = await observing.game(match.game_id)
    assert game["overtime"] is True
    assert next(one for one in game["players"] if one["player_id"] == line["player_id"])["fantasy_points"] == points
    await judged(observing)
    story = (await observing.command("explain", match.game_id)).stdout
    assert "overtime: the schedule says False, and the plays settled it" in story
    assert line["player_id"] in story


async def test_a_result_for_a_game_that_has_not_kicked_off_is_held(running, today):
    receipt = await running.release(nflverse.tables(today, today.week(2)))

    assert [held.reason for held in receipt.held] == ["malformed: it has a score, and has not kicked off"] * 2


@pytest.mark.parametrize("gametime", ["13:00", None])
async def test_a_result_that_moves_into_the_future_changes_nothing_though_its_time_is_lost(running, today, gametime):
    tables, match = nflverse.tables(today, today.week(1)), today.week(1)[0]
    await running.release(tables)
    later = nflverse.local_start(match.kickoff)["gameday"] + timedelta(days=2)
    tables.of("schedule", match.game_id)[0].update(gameday=later, gametime=gametime)
    tables.correct_rushing(match.game_id, 50)

    await assert_changes_nothing(running, tables, [match.game_id])


async def test_every_stable_game_is_kept_as_it_was_announced_and_cannot_be_changed(running, league, tables, game_id):
    await running.release(nflverse.tables(league, []), day("09-01"))
    await running.release(tables, MONDAY)
    tables.correct_rushing(game_id, 3)
    await running.release(tables, TUESDAY)
    announced = [event.model_dump(mode="json") for event in await running.events(topics.GAMES, game_id)]

    await running.command("republish", "games")

    query = "select revision, event from nfl.game_versions where game_id = $1 order by version"
    kept = [(revision, json.loads(event)) for revision, event in await running.sql(query, game_id, login="reader")]
    assert kept == list(enumerate(announced))
    assert await running.value("select sum(pg_column_size(event)) * 3 < sum(length(event)) from nfl.game_versions")
    with pytest.raises(asyncpg.RestrictViolationError):
        await running.sql("delete from nfl.game_versions")
