"""What upstream leaves unsaid, or says of something else, settles nothing and erases nothing."""

import pytest

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.data import day
from tests.support.lies import moved, with_a_safety
from tests.support.live import FINAL, with_home_score
from tests.support.verdicts import judged
from tests.trust.test_evidence import scan_finds


@pytest.fixture
def week():
    league = League(teams=6, weeks=1)
    return league, nflverse.tables(league, league.matches), [match.game_id for match in league.matches]


async def states(world, game_ids):
    verdicts = await judged(world)
    return [verdicts[game_id][0] for game_id in game_ids]


async def test_a_blank_score_ends_no_dispute_that_an_unreadable_row_began(observing, week):
    _, truth, (twice, malformed, repeated) = week
    await observing.release(truth, day("10-01"))
    lying, (elsewhere, new_id) = truth.copy(), moved(with_a_safety(truth, repeated), repeated, 2)
    (row,), (other,) = lying.of("schedule", twice), lying.of("schedule", malformed)
    lying.rows["schedule"] += [row | {"home_score": row["home_score"] + 7}, *elsewhere.of("schedule", new_id)]
    other.update(home_score=other["home_score"] + 7, game_type="XX")
    await observing.release(lying, day("10-02"))
    assert await states(observing, week[2]) == ["incomplete"] * 3

    silent = truth.copy()
    silent.rows["schedule"] += elsewhere.of("schedule", new_id)
    for row in silent.rows["schedule"]:
        row.update(home_score=None, away_score=None)
    await observing.release(silent, day("10-03"))
    assert await states(observing, week[2]) == ["incomplete"] * 3

    await observing.release(truth, day("10-04"))
    assert await states(observing, week[2]) == ["available"] * 3


async def test_an_event_that_the_schedule_does_not_name_replaces_no_final(observing, week):
    league, tables, (unnamed, renamed, corrected) = week
    tables.of("schedule", unnamed)[0]["espn"] = None
    await observing.release(tables, day("10-01"))
    for match in league.matches:
        await scan_finds(observing, with_home_score(espn.summary(match, FINAL), "99"))
    tables.of("schedule", renamed)[0]["espn"], tables.of("schedule", corrected)[0]["espn"] = "777", "999002"
    await observing.release(tables, day("10-02"))

    for at, match in enumerate(league.matches):
        summary = espn.summary(match, FINAL)
        summary["header"]["id"] = f"99900{at}"
        await scan_finds(observing, summary)

    assert await states(observing, week[2]) == ["incomplete", "incomplete", "available"]


async def test_the_order_of_the_plays_changes_no_quarters_points(running, week):
    _, tables, (game_id, *_) = week
    for at, play in enumerate(tables.rows["plays"]):
        play["order_sequence"] = at
    await running.release(tables)
    before, plays = await running.game(game_id), tables.of("plays", game_id)
    plays[1]["order_sequence"] = plays[-5]["order_sequence"]

    await running.release(tables)

    after = await running.game(game_id)
    assert [play["play_id"] for play in after["plays"]] != [play["play_id"] for play in before["plays"]]
    assert [after[side]["periods"] for side in ("away", "home")] == [
        before[side]["periods"] for side in ("away", "home")
    ]


async def test_a_result_can_lose_its_weather_and_not_all_its_details(running, week):
    _, tables, (indoors, erased, _) = week
    await running.release(tables)
    tables.of("schedule", indoors)[0].update(roof="closed", referee=None)
    tables.of("schedule", erased)[0].update(temp=None, wind=None, home_coach=None, away_coach=None)

    receipt = await running.release(tables)

    assert [held.unit for held in receipt.held] == [erased]
    assert await running.sql("select count(referee), count(temp), count(home_coach) from nfl.games") == [(2, 3, 3)]


def overwrite(tables, dataset, game_id, column, value, spared=0):
    for row in [row for row in tables.of(dataset, game_id) if row.get(column) is not None][spared:]:
        row[column] = value


async def test_no_column_is_overwritten_or_worn_away(running, week):
    _, tables, (game_id, *_) = week
    for at, play in enumerate(tables.rows["plays"]):
        play["air_yards"] = 1 + at % 30
        if play.get("play_type") == "pass" and at % 2:
            play.update(passer_player_id=f"00-{play['posteam']}", receiver_player_id=f"00-{at % 12}")
    for at, line in enumerate(tables.rows["player_stats"]):
        line["rushing_epa"] = 1.5 + at
    await running.release(tables)
    stored, plays = await running.content(), len(tables.of("plays", game_id))

    for dataset, column, value, spared in (
        ("plays", "desc", "-", 0),
        ("plays", "air_yards", 7, 0),
        ("plays", "air_yards", None, plays // 3),
        ("plays", "passer_player_id", "00-0", 0),
        ("plays", "receiver_player_id", "00-0", 1),
        ("player_stats", "rushing_epa", None, 1),
    ):
        overwrite(lying := tables.copy(), dataset, game_id, column, value, spared)
        receipt = await running.release(lying)
        assert ([held.unit for held in receipt.held], await running.content()) == ([game_id], stored), column

    left = []
    for spared in (plays * 2 // 3, plays * 2 // 5):
        overwrite(tables, "plays", game_id, "air_yards", None, spared)
        await running.release(tables)
        left.append(await running.value("select count(air_yards) from nfl.pbp where game_id = $1", game_id))
    assert left == [plays * 2 // 3] * 2
