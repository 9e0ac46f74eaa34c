"""What is kept of one column or row fits with what the release gives for the others."""

from datetime import timedelta

import pytest

from gridwire_local.simulator import nflverse
from tests.trust.test_keeping import assert_changes_nothing, first_game, tacklers


def lines_of(tables, game_id):
    return tables.of("player_stats", game_id) + tables.of("team_stats", game_id)


def team_line(tables, line):
    return next(row for row in tables.of("team_stats", line["game_id"]) if row["team"] == line["team"])


async def test_tackles_that_move_to_another_column_count_once(running, tables):
    game_id = first_game(tables)
    await running.release(tables)

    for row in lines_of(tables, game_id):
        row["def_tackles_with_assist"] += row["def_tackles_solo"]
        row["def_tackles_solo"] = 0

    await assert_changes_nothing(running, tables, [game_id])


async def test_the_longest_punt_stays_with_the_punts_that_are_kept(running, tables):
    game_id = first_game(tables)
    punting = [row for row in lines_of(tables, game_id) if row["pt_att"] and game_id.endswith(row["team"])]
    for row in punting:
        row.update(pt_att=5, pt_yards=220, pt_long=55)
    await running.release(tables)

    for row in punting:
        row.update(pt_att=0, pt_yards=0, pt_long=None)

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_line_stays_whose_stat_its_team_loses(running, tables):
    game_id = first_game(tables)
    model, returns = tacklers(tables, game_id)[0], {"kickoff_returns": 6, "kickoff_return_yards": 170}
    zeros = {name: 0 for name in model if name.startswith(("def_", "fantasy_"))}
    tables.rows["player_stats"].append(model | zeros | returns | {"player_id": "77-0000001"})
    team_line(tables, model).update(returns)
    await running.release(tables)

    tables.rows["player_stats"].pop()
    team_line(tables, model).update(dict.fromkeys(returns, 0))

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("beside", ["another blank", "three lost lines"])
async def test_a_stat_that_moves_to_a_stored_blank_counts_once(running, tables, beside):
    game_id = first_game(tables)
    giver, stranger, other, taker = tacklers(tables, game_id)[:4]
    giver["def_qb_hits"], taker["def_qb_hits"], team_line(tables, giver)["def_qb_hits"] = 2, None, 2
    await running.release(tables)

    giver["def_qb_hits"], taker["def_qb_hits"], stranger["def_qb_hits"] = 0, 2, None
    if beside == "three lost lines":
        for row in (giver, stranger, other):
            tables.rows["player_stats"].remove(row)

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("one_play", ["goes", "comes"])
async def test_a_kept_column_is_not_laid_over_plays_that_have_shifted(running, tables, one_play):
    game_id, shorter = first_game(tables), tables.copy()
    plays = shorter.of("plays", game_id)
    ids = [play["play_id"] for play in plays]
    shorter.rows["plays"].remove(next(play for play in plays if play.get("play_type") == "run"))
    for play, play_id in zip(shorter.of("plays", game_id), ids, strict=False):
        play["play_id"] = play_id
    stored, offered = (tables, shorter) if one_play == "goes" else (shorter, tables)
    await running.release(stored)

    for play in offered.of("plays", game_id):
        play["touchdown"] = None

    await assert_changes_nothing(running, offered, [game_id])


async def test_drives_stay_with_the_drive_numbers_that_are_kept(running, tables):
    game_id, drives = first_game(tables), "select * from nfl.drives order by game_id, drive"
    await running.release(tables)
    stored = await running.sql(drives)

    for play in tables.of("plays", game_id):
        play["fixed_drive"] = 1
    receipt = await running.release(tables)

    assert (await running.sql(drives), [one.unit for one in receipt.held]) == (stored, [game_id])


async def test_a_result_is_not_moved_into_the_future(running, today):
    match = today.week(1)[0]
    tables = nflverse.tables(today, [match])
    await running.release(tables)

    tables.of("schedule", match.game_id)[0].update(nflverse.local_start(match.kickoff + timedelta(days=60)))

    await assert_changes_nothing(running, tables, [match.game_id])
