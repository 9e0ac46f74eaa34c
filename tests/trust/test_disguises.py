"""A loss is a loss when new rows, new ids or a sparse column hide it. A blank never unsays what was said."""

import pytest

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.lies import add_a_field_goal, moved, swapped, with_both
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED
from tests.trust.test_losses import defenders
from tests.trust.test_persistent_lies import KEPT


def tacklers(tables, game_id):
    return [row for row in defenders(tables, game_id) if not row["def_interceptions"] + row["def_sacks"]]


def zeroed(*columns):
    def lie(tables, game_id):
        for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
            row.update(dict.fromkeys(columns, 0))

    return lie


def every_play(column, value):
    return lambda tables, game_id: [
        row.update({column: value}) for row in tables.of("plays", game_id) if row.get(column)
    ]


def strangers_for_lines(tables, game_id):
    for number, row in enumerate(tacklers(tables, game_id)[:5]):
        (team,) = (line for line in tables.of("team_stats", game_id) if line["team"] == row["team"])
        for stat in ("def_tackles_solo", "def_pass_defended"):
            team[stat], row[stat] = team[stat] - row[stat], 0
        row.update(player_id=f"88-000000{number}", player_display_name=f"Guard {number}", position="G")


def punter_twice(tables, game_id):
    punter = next(row for row in tables.of("player_stats", game_id) if row["pt_att"])
    tables.rows["player_stats"].append(punter | {"player_id": "77-0000001"})


LIES = {
    "both teams' punts turn to zero": zeroed("pt_att", "pt_yards"),
    "every rusher has one id": every_play("rusher_player_id", "0"),
    "the drives' yards turn to zero": every_play("ydsnet", 0),
    "five lines give way to strangers": strangers_for_lines,
    "a punter comes twice": punter_twice,
}


async def test_a_disguised_loss_changes_nothing_and_is_named(observing):
    league = League(teams=2 * len(LIES), weeks=1)
    tables, ids = nflverse.tables(league, league.matches), [match.game_id for match in league.matches]
    for at, row in enumerate(row for row in tables.rows["plays"] if row.get("play_type") == "run"):
        row["rusher_player_id"] = f"99-000010{at % 4}"
    await observing.release(tables, day("10-01"))
    before = await observing.content()
    for lie, game_id in zip(LIES.values(), ids, strict=True):
        lie(tables, game_id)

    await observing.release(tables, day("10-02"))

    verdicts = await judged(observing)
    assert dict(zip(LIES, map(verdicts.get, ids), strict=True)) == dict.fromkeys(LIES, KEPT)
    assert await observing.content() == before


async def test_a_row_under_a_new_id_is_a_correction_that_keeps_what_it_now_lacks(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    before = await observing.game(game_id)
    for row in tables.of("plays", game_id)[:28]:
        row.update(play_id=row["play_id"] + 1, desc=None)
    for number, row in enumerate(tacklers(tables, game_id)[:3]):
        row.update(player_id=f"77-000000{number}", def_pass_defended=None)

    await observing.release(tables, day("10-02"))

    after = await observing.game(game_id)
    assert [play["description"] for play in after["plays"]] == [play["description"] for play in before["plays"]]
    assert after["plays"][0]["play_id"] == before["plays"][0]["play_id"] + 1
    renamed = [line for line in after["players"] if line["player_id"].startswith("77")]
    assert [line["def_pass_defended"] is not None for line in renamed] == [True] * 3
    assert (len(await observing.events(topics.CORRECTIONS)), (await judged(observing))[game_id]) == (1, KEPT)


async def test_the_schedule_coming_back_does_not_answer_lines_that_dispute_the_score(observing):
    league = League(teams=4, weeks=1)
    truth = nflverse.tables(league, league.matches)
    lines_first, all_at_once = ids = [match.game_id for match in league.matches]
    await observing.release(truth, day("10-01"))
    tables = truth.copy()
    add_a_field_goal(tables, lines_first)
    await observing.release(tables, day("10-02"))
    add_a_field_goal(tables, all_at_once)
    tables.drop(lines_first, "plays")
    tables.of("team_stats", all_at_once)[0]["carries"] = 1
    for row in tables.rows["schedule"]:
        row["home_score"] += 3
    await observing.release(tables, day("10-03"))

    tables.rows["schedule"] = truth.rows["schedule"]
    tables.drop(all_at_once, "plays", "player_stats", "team_stats")
    await observing.release(tables, day("10-04"))
    assert await judged(observing) == dict.fromkeys(ids, DISPUTED)

    await observing.release(truth, day("10-05"))
    assert await judged(observing) == dict.fromkeys(ids, ("available",))


UNPLAYED, BLANK = {"home_score": None, "away_score": None}, {"espn": None}


@pytest.mark.parametrize(
    ("schedules", "results"),
    [(({}, BLANK), 2), ((UNPLAYED, BLANK), 2), ((BLANK, {}), 3)],
    ids=["held and then blank", "a fixture and then blank", "blank and then the same"],
)
async def test_a_copy_is_known_by_espns_id_in_whichever_release_gave_it(observing, schedules, results):
    league = League(teams=4, weeks=1)
    tables, game_id = nflverse.tables(league, league.matches), league.matches[0].game_id
    await observing.release(tables, day("10-01"))

    for date, schedule in zip(("10-02", "10-03"), schedules, strict=True):
        other, copy_id = swapped(*moved(tables, game_id, 2, gameday="2025-09-14", **schedule))
        await observing.release(with_both(tables, other, copy_id), day(date))

    assert (await judged(observing))[game_id][:2] == ("incomplete", "duplicate")
    assert await observing.value("select count(*) from nfl.games where status = 'final'") == results
    withdrawn = await observing.command("withdraw", copy_id, "--reason", "a copy")
    assert (withdrawn.returncode, (await judged(observing))[game_id]) == (0, ("available",))
