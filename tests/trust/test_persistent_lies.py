"""Lies that take several steps, or that leave one true value standing, end no better than plain ones."""

import copy

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.data import day
from tests.support.lies import add_a_field_goal, moved, recoded, relabelled, swapped, with_both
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


async def test_lines_and_plays_dispute_the_score_until_both_make_it_again(observing):
    league = League(teams=4, weeks=1)
    truth = nflverse.tables(league, league.matches)
    loses_plays, loses_all = ids = [match.game_id for match in league.matches]
    await observing.release(truth, day("10-01"))
    tables = copy.deepcopy(truth)
    for game_id in ids:
        add_a_field_goal(tables, game_id)

    await observing.release(tables, day("10-02"))
    assert await judged(observing) == dict.fromkeys(ids, DISPUTED)

    tables.drop(loses_plays, "plays")
    tables.drop(loses_all, "plays", "player_stats", "team_stats")
    await observing.release(tables, day("10-03"))
    assert await judged(observing) == dict.fromkeys(ids, DISPUTED)

    truth.drop(loses_plays, "plays")
    await observing.release(truth, day("10-04"))
    assert await judged(observing) == {**dict.fromkeys(ids, ("available",)), loses_plays: DISPUTED}


async def test_a_second_row_with_another_score_disputes_the_result_in_either_order(observing, tables, league):
    ids = [match.game_id for match in league.week(1)]
    await observing.release(tables, day("10-01"))
    for game_id, at in zip(ids, (0, 99), strict=True):
        (row,) = tables.of("schedule", game_id)
        tables.rows["schedule"].insert(at, row | {"home_score": row["home_score"] + 7})

    await observing.release(tables, day("10-02"))

    verdicts = await judged(observing)
    assert [verdicts[game_id][:2] for game_id in ids] == [DISPUTED] * 2


async def test_a_duplicate_that_loses_its_score_leaves_the_result_in_doubt_until_it_is_back(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    wrong, new_id = swapped(tables, game_id)
    await observing.release(wrong, day("10-02"))
    wrong.of("schedule", new_id)[0].update(away_score=None, home_score=None)

    await observing.release(wrong, day("10-03"))
    assert (await judged(observing))[game_id][:2] == ("incomplete", "duplicate")

    await observing.release(tables, day("10-04"))
    assert (await judged(observing))[game_id] == ("available",)


async def test_drives_that_are_kept_are_never_stored_beside_plays_that_lack_them(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    before = await observing.content()
    for row in tables.of("plays", game_id):
        row["fixed_drive"] = (row["fixed_drive"] + 1) // 2

    await observing.release(tables, day("10-02"))

    assert (await observing.content(), (await judged(observing))[game_id]) == (before, KEPT)


async def test_first_results_that_contradict_another_game_or_the_opponent_are_incomplete(observing):
    league = League(teams=10, weeks=1)
    lender, borrower, copied, sacks, sound = (match.game_id for match in league.matches)
    tables = nflverse.tables(league, league.matches)
    tables.of("player_stats", borrower)[0]["player_id"] = tables.of("player_stats", lender)[0]["player_id"]
    twin, twin_id = relabelled(tables, copied, "XXA", "XXB")
    defender = defenders(tables, sacks)[0]
    for row in (defender, *(line for line in tables.of("team_stats", sacks) if line["team"] == defender["team"])):
        row["def_sacks"] += 6

    await observing.release(with_both(tables, twin, twin_id), day("10-01"))

    states = {game_id: state for game_id, (state, *_) in (await judged(observing)).items()}
    assert states == {**dict.fromkeys((lender, borrower, copied, twin_id, sacks), "incomplete"), sound: "available"}


async def test_espns_event_leads_its_final_to_a_game_whose_week_and_teams_have_both_changed(observing):
    league = League(teams=12, weeks=1)
    espn_errs, swaps, recodes, escapes, comes_late, agrees = league.matches
    await scan_finds(observing, in_week_two(with_sides_reversed(another_final(espn_errs))))
    await scan_finds(observing, in_week_two(with_sides_reversed(espn.summary(agrees, FINAL))))
    for match in (swaps, recodes, escapes):
        await scan_finds(observing, another_final(match))
    tables, swapped_id = swapped(*moved(nflverse.tables(league, league.matches), swaps.game_id, 3))
    tables, recoded_id = recoded(*moved(tables, recodes.game_id, 3), "XYZ")
    tables, late_id = swapped(*moved(tables, comes_late.game_id, 3, gameday="2025-09-14"))
    await observing.release(tables, day("09-08T09:00"))
    tables, escaped_id = swapped(*moved(tables, escapes.game_id, 2, gameday="2025-09-14"))

    await observing.release(tables, day("09-15T09:00"))
    await scan_finds(observing, another_final(comes_late))

    verdicts = await judged(observing)
    disputed = (espn_errs.game_id, swapped_id, recoded_id, escaped_id, late_id)
    assert [verdicts[game_id][:2] for game_id in disputed] == [DISPUTED] * 5
    assert verdicts[agrees.game_id] == ("available",)
    assert await observing.value("select status from nfl.games where game_id = $1", escaped_id) == "scheduled"


async def test_a_copy_in_a_later_week_with_the_same_teams_and_espn_id_is_no_second_result(observing):
    league = League(teams=4, weeks=1)
    tables, game_id = nflverse.tables(league, league.matches), league.matches[0].game_id
    other, copy_id = swapped(*moved(tables, game_id, 2, gameday="2025-09-14"))

    await observing.release(with_both(tables, other, copy_id), day("10-01"))

    verdicts = await judged(observing)
    assert "available" not in {verdicts.get(one, ["absent"])[0] for one in (game_id, copy_id)}
    assert await observing.value("select count(*) from nfl.games where status = 'final'") == 2


async def test_stored_results_of_one_week_that_share_players_are_incomplete_until_one_is_withdrawn(observing):
    league = League(teams=8, weeks=1)
    lender, borrower, copied, sound = (match.game_id for match in league.matches)
    tables = nflverse.tables(league, league.matches)
    await observing.release(tables, day("10-01"))
    await judged(observing)
    defenders(tables, borrower)[0]["player_id"] = defenders(tables, lender)[0]["player_id"]
    tables.drop(lender, "player_stats")
    tables, twin = relabelled(tables, copied, "XXA", "XXB")
    tables.of("schedule", twin)[0]["espn"] = None

    await observing.release(tables, day("10-02"))

    expected = {
        **dict.fromkeys((lender, borrower), ("incomplete", "failed_check")),
        **dict.fromkeys((copied, twin), ("incomplete", "duplicate")),
        sound: ("available",),
    }
    # The second sweep probes no game.
    for _ in range(2):
        assert {game_id: verdict[:2] for game_id, verdict in (await judged(observing)).items()} == expected
        observing.values["health_sweep_seconds"] = 3600
    withdrawn = await observing.command("withdraw", twin, "--reason", "a copy")
    assert (withdrawn.returncode, (await judged(observing))[copied][0]) == (0, "available")
