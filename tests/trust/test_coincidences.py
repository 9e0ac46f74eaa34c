"""Two mistakes that each do no harm alone do none together."""

from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from tests.support.data import day
from tests.support.lies import add_a_field_goal
from tests.support.live import FINAL, observe, with_home_score, with_status
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED, scan_finds
from tests.trust.test_keeping import assert_changes_nothing, first_game, tacklers
from tests.trust.test_persistent_lies import another_final, in_week_two, with_sides_reversed


def add_to_the_home_score(tables, game_id):
    add_a_field_goal(tables, game_id)
    tables.of("schedule", game_id)[0]["home_score"] += 3


@pytest.mark.parametrize("how", ["to a new line", "from a removed line"])
async def test_a_stat_that_moves_beside_a_blank_is_counted_once(running, tables, how):
    game_id = first_game(tables)
    giver, taker = [row for row in tacklers(tables, game_id) if not row["def_interceptions"] + row["def_sacks"]][:2]
    giver["def_qb_hits"] += 1
    next(row for row in tables.of("team_stats", game_id) if row["team"] == giver["team"])["def_qb_hits"] += 1
    await running.release(tables)

    if how == "to a new line":
        zeros = {name: 0 for name in giver if name.startswith(("def_", "fantasy_"))}
        tables.rows["player_stats"].append(giver | zeros | {"player_id": "77-0000001", "def_qb_hits": 1})
        giver["def_qb_hits"] -= 1
    else:
        for stat in ("def_qb_hits", "def_tackles_solo", "def_pass_defended"):
            taker[stat] += giver[stat]
        tables.rows["player_stats"].remove(giver)
    next(row for row in tables.of("player_stats", game_id) if not row["def_qb_hits"])["def_qb_hits"] = None

    await assert_changes_nothing(running, tables, [game_id])


async def test_lost_plays_whose_ids_pass_to_the_next_ones_are_not_mixed_in(running, tables):
    game_id = first_game(tables)
    await running.release(tables)
    plays = tables.of("plays", game_id)
    ids = [play["play_id"] for play in plays]

    for play in [play for play in plays if play.get("play_type") == "run"][3:19:4]:
        tables.rows["plays"].remove(play)
    for play, play_id in zip(tables.of("plays", game_id), ids, strict=False):
        play["play_id"] = play_id

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("how", ["in the wrong week", "postponed, then reversed"])
async def test_a_misplaced_final_finds_its_game_without_espns_id(observing, league, tables, how):
    match, fixtures = league.week(1)[0], nflverse.tables(league, [])
    for one in (fixtures, tables):
        one.of("schedule", match.game_id)[0]["espn"] = None
    await observing.release(fixtures, day("09-01"))
    if how == "in the wrong week":
        await observe(observing, in_week_two(espn.summary(match, FINAL)))
    else:
        await observe(observing, with_status(espn.summary(match, 0), "POSTPONED"), at=utc_now() - timedelta(hours=1))
        await observe(observing, with_sides_reversed(espn.summary(match, FINAL)))
    add_to_the_home_score(tables, match.game_id)

    await observing.release(tables, day("09-08T09:00"))

    assert (await judged(observing))[match.game_id] == DISPUTED


async def test_another_event_replaces_no_final_before_the_schedule_is_stored(observing, league):
    match = league.week(1)[0]
    other = another_final(match)
    other["header"]["id"] = "555"

    await scan_finds(observing, espn.summary(match, FINAL))
    await scan_finds(observing, other)

    kept = await observing.sql("select espn_id, home_score from ledger.live_finals")
    assert kept == [(match.espn_id, match.snaps[-1].after.home_score)]


@pytest.mark.parametrize("named_at_first", [True, False])
async def test_a_final_speaks_whenever_the_schedule_names_its_event(observing, league, tables, named_at_first):
    match, elsewhere = league.week(1)[0], tables.copy()
    add_to_the_home_score(tables, match.game_id)
    add_to_the_home_score(elsewhere, match.game_id)
    (row,) = elsewhere.of("schedule", match.game_id)
    row["espn"] = "555"
    agreeing = with_home_score(espn.summary(match, FINAL), str(row["home_score"]))
    agreeing["header"]["id"] = "555"
    if named_at_first:
        await scan_finds(observing, espn.summary(match, FINAL))
    await observing.release(elsewhere)
    await scan_finds(observing, agreeing)
    if not named_at_first:
        await scan_finds(observing, espn.summary(match, FINAL))
    assert (await judged(observing))[match.game_id][0] == "available"

    await observing.release(tables)

    assert (await judged(observing))[match.game_id][:2] == DISPUTED
