"""Lies that take several steps, or that leave one true value standing, end no better than plain ones."""

import copy

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.data import day
from tests.support.lies import recoded, renamed, swapped, with_both
from tests.support.live import FINAL, competition, observe, with_home_score
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED, scan_finds
from tests.trust.test_losses import defenders

KEPT = ("available", "upstream_regressed")


def another_final(match):
    return with_home_score(espn.summary(match, FINAL), str(match.snaps[-1].after.home_score + 7))


def with_sides_reversed(summary):
    for competitor in competition(summary)["competitors"]:
        competitor["homeAway"] = {"home": "away", "away": "home"}[competitor["homeAway"]]
    return summary


def in_week_two(summary):
    summary["header"]["week"] = 2
    return summary


async def test_a_final_follows_its_game_whichever_id_either_came_under_first(observing):
    league = League(teams=14, weeks=1)
    early_reversed, early_misdated, swapped_first, swapped_later, recoded_first, agreeing, silent = league.matches
    await scan_finds(observing, with_sides_reversed(another_final(early_reversed)))
    await scan_finds(observing, in_week_two(another_final(early_misdated)))
    await scan_finds(observing, with_sides_reversed(espn.summary(agreeing, FINAL)))
    schedule, _ = swapped(nflverse.tables(league, []), swapped_first.game_id)
    await observing.release(recoded(schedule, recoded_first.game_id, "XYZ")[0], day("09-01"))
    await observe(observing, another_final(swapped_first))
    await observe(observing, another_final(recoded_first))
    await scan_finds(observing, another_final(swapped_later))

    await observing.release(swapped(nflverse.tables(league, []), swapped_later.game_id)[0], day("09-02"))
    results, new_id = swapped(nflverse.tables(league, league.matches), swapped_later.game_id)
    await observing.release(results, day("10-01"))

    verdicts = await judged(observing)
    disputed = [match.game_id for match in (early_reversed, early_misdated, swapped_first, recoded_first)]
    assert [verdicts[game_id] for game_id in (*disputed, new_id)] == [DISPUTED] * 5
    assert [verdicts[match.game_id] for match in (agreeing, silent)] == [("available",)] * 2


async def test_a_box_score_cannot_be_worn_away_two_lines_at_a_time(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    whole = len((await observing.game(game_id))["players"])

    for date in ("10-02", "10-03"):
        for row in [row for row in defenders(tables, game_id) if not row["def_interceptions"] + row["def_sacks"]][:2]:
            tables.rows["player_stats"].remove(row)
            (team,) = (line for line in tables.of("team_stats", game_id) if line["team"] == row["team"])
            team["def_tackles_solo"] -= row["def_tackles_solo"]
        receipt = await observing.release(tables, day(date))

    assert "lacks 2 of the" in receipt.held[0].reason
    assert (len((await observing.game(game_id))["players"]), (await judged(observing))[game_id]) == (whole - 2, KEPT)


async def test_a_column_that_nearly_all_turns_to_one_value_is_lost(observing, tables, league):
    tackles, descriptions = (match.game_id for match in league.week(1))
    await observing.release(tables, day("10-01"))
    before = await observing.content()
    spared, *others = sorted(defenders(tables, tackles), key=lambda row: row["def_tackles_solo"], reverse=True)
    for row in others + tables.of("team_stats", tackles):
        row["def_tackles_solo"] = (
            spared["def_tackles_solo"] if row["team"] == spared["team"] and row not in others else 0
        )
    for row in tables.of("plays", descriptions)[:-1]:
        row["desc"] = "-"

    receipt = await observing.release(tables, day("10-02"))

    assert ({held.unit for held in receipt.held}, await observing.content()) == ({tackles, descriptions}, before)


async def test_lines_and_plays_that_agree_on_another_score_dispute_the_schedule(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    home = tables.of("schedule", game_id)[0]["home_team"]
    for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
        if row["team"] == home and row.get("position", "K") == "K":
            row.update(fg_made=row["fg_made"] + 1, fg_att=row["fg_att"] + 1)
    for row in tables.of("plays", game_id)[-2:]:
        row["total_home_score"] += 3

    await observing.release(tables, day("10-02"))

    assert (await judged(observing))[game_id] == DISPUTED


async def test_first_results_that_contradict_another_game_or_the_opponent_are_incomplete(observing):
    league = League(teams=10, weeks=1)
    lender, borrower, copied, sacks, sound = (match.game_id for match in league.matches)
    tables = nflverse.tables(league, league.matches)
    tables.of("player_stats", borrower)[0]["player_id"] = tables.of("player_stats", lender)[0]["player_id"]
    twin = renamed(copy.deepcopy(tables), copied, twin_id := "2025_01_XXA_XXB")
    codes = dict(zip(copied.split("_")[2:], ("XXA", "XXB"), strict=True))
    for row in (row for dataset in twin.rows.values() for row in dataset if row.get("game_id") == twin_id):
        row.update({name: codes[value] for name, value in row.items() if value in codes})
    defender = defenders(tables, sacks)[0]
    for row in (defender, *(line for line in tables.of("team_stats", sacks) if line["team"] == defender["team"])):
        row["def_sacks"] += 6

    await observing.release(with_both(tables, twin, twin_id), day("10-01"))

    states = {game_id: state for game_id, (state, *_) in (await judged(observing)).items()}
    assert states == {**dict.fromkeys((lender, borrower, copied, twin_id, sacks), "incomplete"), sound: "available"}
