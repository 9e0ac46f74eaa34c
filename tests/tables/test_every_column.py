"""The schedule's details, the lines' figures and `nfl.pbp`: stored with their game, and never a correction."""

from datetime import UTC, datetime

import pytest

from gridwire_schemas import topics
from tests.support.data import day

PLAYS = "select game_id, play_id, yards_gained from nfl.{} order by 1, 2"
CPOE = (
    "select game_id, play_id, cpoe, tackler from (select *, solo_tackle_1_team as tackler from nfl.pbp) p order by 1, 2"
)


@pytest.fixture
async def loaded(running, tables):
    for play in tables.rows["plays"]:
        play.update(cpoe=play["play_id"] / 7, solo_tackle_1_team=play.get("defteam"))
    for line in tables.rows["player_stats"]:
        line["receiving_epa"] = line["targets"] / 3 if line["targets"] else None
    await running.release(tables)
    return running


async def agrees(world):
    return await world.sql(PLAYS.format("pbp")) == await world.sql(PLAYS.format("plays")) != []


async def test_a_rebuilt_model_is_stored_without_a_correction_or_a_play_column_in_any_event(loaded, tables, league):
    game_id = league.week(1)[0].game_id
    version = (await loaded.game(game_id))["version"]
    for play in tables.rows["plays"]:
        play["cpoe"] += 1

    plays_alone = await loaded.release(tables)
    assert (plays_alone.counts.replaced, (await loaded.game(game_id))["version"]) == (2, version)
    catcher = next(line for line in tables.of("player_stats", game_id) if line["targets"])
    catcher["receiving_epa"] = -1.23456789012
    tables.of("schedule", game_id)[0]["temp"] = -3
    await loaded.release(tables)

    game, page = await loaded.game(game_id), await loaded.get(f"/v1/games/{game_id}/plays", limit=1000)
    assert (game["revision"], game["temp"], await loaded.events(topics.CORRECTIONS)) == (1, -3, [])
    assert -1.23456789012 in [line["receiving_epa"] for line in game["players"]]
    assert [(play["sequence"], play["cpoe"]) for play in page["items"]] == [
        (play["sequence"], play["play_id"] / 7 + 1) for play in game["plays"]
    ]
    assert (len(page["items"][0]), "cpoe" in game["plays"][0]) == (373, False)


async def test_a_column_that_upstream_adds_is_named_and_one_that_it_loses_is_kept(loaded, tables):
    stored, figures = await loaded.sql(CPOE), await loaded.value("select sum(receiving_epa) from nfl.player_game_stats")
    for play in tables.rows["plays"]:
        play.update(cpoe_v2=play.pop("cpoe"), solo_tackle_1_team=None, xpass=0.5)
    for row in tables.rows["player_stats"] + tables.rows["schedule"]:
        row.pop("receiving_epa", None), row.pop("roof", None)

    receipt = await loaded.release(tables)

    assert receipt.unknown_columns == ["play_by_play_2025.csv.gz/cpoe_v2"]
    assert "cpoe, receiving_epa, roof, solo_tackle_1_team" in receipt.held[0].reason
    assert (await loaded.sql(CPOE), await loaded.sql("select distinct xpass from nfl.pbp")) == (stored, [(0.5,)])
    assert await loaded.value("select sum(receiving_epa) from nfl.player_game_stats") == pytest.approx(figures)
    assert await loaded.sql("select distinct roof from nfl.games") == [("outdoors",)]


async def test_a_figure_goes_with_the_stat_that_it_came_from(loaded, tables, league):
    lines = tables.of("player_stats", league.week(1)[0].game_id)
    quarterback = next(line for line in lines if line["position"] == "QB")
    team = next(row for row in tables.of("team_stats", quarterback["game_id"]) if row["team"] == quarterback["team"])
    for targets, epa in ((1, -0.5), (0, None)):
        team["targets"] += targets - quarterback["targets"]
        quarterback.update(targets=targets, receiving_epa=epa)
        assert (await loaded.release(tables)).held == []

    query = "select receiving_epa from nfl.player_game_stats where player_id = $1"
    assert await loaded.sql(query, quarterback["player_id"]) == [(None,)]


async def test_pbp_has_exactly_the_games_plays_whatever_a_release_lacks(loaded, tables, league):
    plays = tables.of("plays", league.week(1)[0].game_id)
    idle = [play for play in plays if play.get("yards_gained") == 0 and play["play_type"] == "pass"]
    idle = [play for play in idle if not play["interception"]]
    for change in (lambda: idle[0].update(down=9), lambda: idle[0].update(down=1, yards_gained=1)):
        change()
        await loaded.release(tables)
        assert await agrees(loaded)
    for gone in (idle[:1], idle[1:6]):
        tables.rows["plays"] = [play for play in tables.rows["plays"] if not any(play is one for one in gone)]
        await loaded.release(tables)
        assert await agrees(loaded)
    assert await loaded.value("select count(*) from nfl.pbp where game_id = $1", plays[0]["game_id"]) == len(plays) - 1


async def test_a_held_result_has_no_pbp_and_nonsense_in_a_carried_column_holds_nothing(running, tables, league):
    held, published = (match.game_id for match in league.week(1))
    tables.drop(held, "team_stats")
    tables.of("plays", published)[0]["air_yards"] = "far"

    receipt = await running.release(tables, day("09-08"))

    assert await running.sql("select distinct game_id from nfl.pbp") == [(published,)]
    assert [one.unit for one in receipt.held] == [held, "play_by_play_2025.csv.gz/air_yards"]


async def test_core_leaves_pbp_out_and_never_lets_it_contradict_the_plays(running, tables, league, tmp_path):
    corrected, other = (match.game_id for match in league.week(1))
    await running.release(tables, play_columns="core")
    assert "switched off" in (await running.get(f"/v1/games/{corrected}/plays"))["warnings"][0]

    await running.refresh(nflverse_folder=tables.save(tmp_path / "undated"))
    assert await agrees(running)
    tables.of("plays", corrected)[3]["yards_gained"] += 1
    await running.release(tables, play_columns="core")
    assert await running.sql("select distinct game_id from nfl.pbp") == [(other,)]

    await running.refresh()
    assert await agrees(running)


async def test_an_injurys_new_time_is_stored_and_is_no_new_report(running, tables):
    for modified in ("2025-09-05T19:05:30Z", "2025-09-06 08:00:00"):
        for row in tables.rows["injuries"]:
            row["date_modified"] = modified
        await running.release(tables, lane="injuries")

    saturday = datetime(2025, 9, 6, 8, tzinfo=UTC)
    assert await running.sql("select distinct revision, date_modified from nfl.injuries") == [(1, saturday)]
    report = (await running.get("/v1/injuries", week=1))["items"][0]
    assert {entry["date_modified"] for entry in report["players"]} == {"2025-09-06T08:00:00Z"}
