"""A release that has only some of a real game's files or columns says no less, and no more, than it has."""

from operator import itemgetter

import pytest

from tests.real.test_garbled_plays import setting
from tests.support.data import day, needs_real_data
from tests.support.excerpts import excerpt
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED
from tests.trust.test_keeping import assert_changes_nothing

pytestmark = needs_real_data

GAME, HOME = "2025_02_PHI_KC", "KC"


def leader(tables, stat):
    lines = (line for line in tables.rows["player_stats"] if line["team"] == HOME)
    return max(lines, key=lambda line: int(line[stat]))


def add(row, **amounts):
    row.update({column: str(int(row[column]) + amount) for column, amount in amounts.items()})


@pytest.mark.parametrize(
    "lack",
    [
        pytest.param(lambda tables: tables.drop(GAME, "player_stats", "team_stats"), id="every-line"),
        pytest.param(lambda tables: tables.drop(GAME, "team_stats"), id="team-lines"),
        pytest.param(setting("player_stats", rushing_yards=""), id="a-stat"),
    ],
)
async def test_stats_that_are_kept_from_before_thursday_do_not_settle(running, lack):
    whole, partial = (excerpt("2025_01_DAL_PHI", GAME) for _ in range(2))
    await running.release(whole, day("09-16"))
    lack(partial)

    await running.release(partial, day("09-19"))
    assert (await running.game(GAME))["settled"] is False

    await running.release(whole, day("09-20"))
    assert (await running.game(GAME))["settled"] is True


async def test_a_lost_column_that_is_no_stat_does_not_keep_a_game_from_settling(running):
    tables = excerpt(GAME)
    await running.release(tables, day("09-16"))
    setting("plays", epa="")(tables)

    await running.release(tables, day("09-19"))

    assert (await running.game(GAME))["settled"] is True


@pytest.mark.parametrize(
    "lack",
    [
        pytest.param(lambda tables: tables.drop(GAME, "player_stats"), id="player-lines"),
        pytest.param(lambda tables: add(leader(tables, "pat_made"), fg_made=-1, fg_att=-1), id="the-kickers-share"),
        pytest.param(setting("plays", total_away_score=""), id="the-other-score"),
        pytest.param(lambda tables: tables.of("plays", GAME)[-1].update(total_home_score=""), id="the-last-score"),
    ],
)
async def test_what_is_left_of_the_lines_and_the_plays_still_disputes_the_score(observing, lack):
    tables = excerpt("2025_01_DAL_PHI", GAME)
    await observing.release(tables)
    (team_line,) = (line for line in tables.rows["team_stats"] if line["team"] == HOME)
    for line in (team_line, leader(tables, "pat_made")):
        add(line, fg_made=1, fg_att=1)
    for play in tables.of("plays", GAME)[-2:]:
        add(play, total_home_score=3)
    lack(tables)

    await observing.release(tables)

    assert (await judged(observing))[GAME] == DISPUTED


async def test_a_stat_that_the_team_lines_lose_is_kept_in_the_players_too(running):
    tables = excerpt(GAME)
    await running.release(tables)

    add(leader(tables, "receptions"), receiving_yards_after_catch=60)
    setting("team_stats", receiving_yards_after_catch="")(tables)

    await assert_changes_nothing(running, tables, [GAME])


async def test_a_line_that_returns_under_another_id_keeps_its_figures(running):
    tables = excerpt(GAME)
    await running.release(tables)
    line = leader(tables, "receiving_yards")
    figure = float(line["receiving_epa"])
    line.update(player_id="00-0099887", receiving_epa="")

    receipt = await running.release(tables)

    players = {one["player_id"]: one for one in (await running.game(GAME))["players"]}
    assert players["00-0099887"]["receiving_epa"] == pytest.approx(figure)
    assert "receiving_epa" in receipt.held[0].reason


async def test_plays_take_no_new_ids_while_a_column_of_pbp_is_kept_under_their_old_ones(running):
    tables = excerpt(GAME)
    await running.release(tables)

    for play in filter(itemgetter("td_player_id"), tables.rows["plays"]):
        add(play, play_id=1)
    setting("plays", td_player_name="")(tables)

    await assert_changes_nothing(running, tables, [GAME])


@pytest.mark.parametrize(("file", "column"), [("plays", "air_yards"), ("player_stats", "passing_air_yards")])
async def test_two_plays_do_not_swap_their_ids_beside_a_loss_elsewhere(running, file, column):
    tables = excerpt(GAME)
    await running.release(tables)

    run, throw = (next(one for one in tables.rows["plays"] if one["play_type"] == kind) for kind in ("run", "pass"))
    run["play_id"], throw["play_id"] = throw["play_id"], run["play_id"]
    setting(file, **{column: ""})(tables)

    await assert_changes_nothing(running, tables, [GAME])


@pytest.mark.parametrize("switched_off", [False, True])
async def test_plays_that_are_kept_still_lack_the_rows_that_were_left_out(observing, switched_off):
    whole, unreadable = (excerpt("2025_01_DAL_PHI", GAME) for _ in range(2))
    next(play for play in unreadable.of("plays", GAME) if play["touchdown"] == "1")["down"] = "x"
    await observing.release(unreadable)
    failed = (await observing.game(GAME))["failed_checks"]
    unreadable.drop(GAME, "plays")

    await observing.release(unreadable, plays="disabled" if switched_off else "enabled")
    assert (await judged(observing))[GAME][0] == "incomplete"
    assert (await observing.game(GAME))["failed_checks"] == failed

    await observing.release(whole)
    assert (await judged(observing))[GAME] == ("available",)


@pytest.mark.parametrize("blank", [("fantasy_points", "fantasy_points_ppr"), ("fantasy_points_ppr",)])
async def test_points_that_cannot_be_worked_out_again_are_not_kept_beside_other_stats(running, blank):
    tables = excerpt(GAME)
    setting("player_stats", sack_fumbles_lost="")(tables)
    await running.release(tables)

    add(leader(tables, "rushing_yards"), rushing_yards=-10)
    add(leader(tables, "receptions"), rushing_yards=10)
    setting("player_stats", **dict.fromkeys(blank, ""))(tables)

    await assert_changes_nothing(running, tables, [GAME])


async def test_a_stat_is_not_taken_from_a_line_while_the_one_that_gains_it_cannot_be_read(running):
    tables = excerpt(GAME)
    await running.release(tables)

    add(leader(tables, "kickoff_return_yards"), kickoff_return_yards=-20)
    add(gainer := leader(tables, "def_tackles_solo"), kickoff_return_yards=20)
    gainer["carries"] = "x"

    await assert_changes_nothing(running, tables, [GAME])


async def test_plays_alone_end_no_dispute_that_lines_two_points_short_raised_with_them(observing):
    game_id = "2025_01_DAL_PHI"
    tables, lowered = excerpt(game_id), excerpt(game_id)
    await observing.release(tables)
    for line in (*lowered.rows["player_stats"], *lowered.rows["team_stats"]):
        if line["team"] == "PHI" and line["pat_made"] == "3":
            line.update(pat_made="1", pat_missed="2")
    for play in lowered.rows["plays"][-2:]:
        play["total_home_score"] = "22"
    await observing.release(lowered)
    lowered.rows["plays"] = tables.rows["plays"]

    await observing.release(lowered)
    assert (await judged(observing))[game_id] == DISPUTED

    await observing.release(tables)
    assert (await judged(observing))[game_id] == ("available",)
