"""A loss is a loss when new rows, new ids or a sparse column hide it. A blank never unsays what was said."""

import pytest

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.lies import add_a_field_goal, moved, name_rushers, swapped, with_both
from tests.support.live import FINAL
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED, scan_finds
from tests.trust.test_losses import defenders
from tests.trust.test_persistent_lies import KEPT, another_final, in_week_two, with_sides_reversed


def tacklers(tables, game_id):
    return [row for row in defenders(tables, game_id) if not row["def_interceptions"] + row["def_sacks"]]


def zeroed(*columns):
    def lie(tables, game_id):
        for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
            row.update(dict.fromkeys(columns, 0))

    return lie


def zeroed_for_the_home_team(*columns, files=("player_stats", "team_stats")):
    def lie(tables, game_id):
        for row in (row for file in files for row in tables.of(file, game_id)):
            if game_id.endswith(row["team"]):
                row.update(dict.fromkeys(columns, 0))

    return lie


def every_play(column, value):
    return lambda tables, game_id: [
        row.update({column: value}) for row in tables.of("plays", game_id) if row.get(column)
    ]


def strangers_for_lines(tables, game_id, count=5):
    for row in [row for row in tacklers(tables, game_id) if row["position"] != "G"][:count]:
        (team,) = (line for line in tables.of("team_stats", game_id) if line["team"] == row["team"])
        for stat in ("def_tackles_solo", "def_pass_defended"):
            team[stat], row[stat] = team[stat] - row[stat], 0
        row.update(player_id=f"88{row['player_id'][2:]}", player_display_name="A Guard", position="G")


def punter_twice(tables, game_id):
    punter = next(row for row in tables.of("player_stats", game_id) if row["pt_att"])
    tables.rows["player_stats"].append(punter | {"player_id": "77-0000001"})


LIES = {
    "both teams' punts turn to zero": zeroed("pt_att", "pt_yards"),
    "one team's punts turn to zero": zeroed_for_the_home_team("pt_att", "pt_yards"),
    "one team's line loses its passes defended": zeroed_for_the_home_team("def_pass_defended", files=["team_stats"]),
    "every rusher has one id": every_play("rusher_player_id", "1"),
    "the drives' yards turn to zero": every_play("ydsnet", 0),
    "five lines give way to strangers": strangers_for_lines,
    "a punter comes twice": punter_twice,
}


async def test_a_disguised_loss_changes_nothing_and_is_named(observing):
    league = League(teams=2 * len(LIES), weeks=1)
    tables, ids = nflverse.tables(league, league.matches), [match.game_id for match in league.matches]
    name_rushers(tables)
    for row in tables.rows["team_stats"]:
        row["def_pass_defended"] += 4
    await observing.release(tables, day("10-01"))
    before = await observing.content()
    for lie, game_id in zip(LIES.values(), ids, strict=True):
        lie(tables, game_id)

    await observing.release(tables, day("10-02"))

    verdicts = await judged(observing)
    assert dict(zip(LIES, map(verdicts.get, ids), strict=True)) == dict.fromkeys(LIES, KEPT)
    assert await observing.content() == before


async def test_lines_that_give_way_to_strangers_count_across_corrections_until_they_return(observing, tables, league):
    game_id = league.week(1)[0].game_id
    await observing.release(tables, day("10-01"))
    two_gone = tables.copy()
    strangers_for_lines(two_gone, game_id, 2)
    for date, release in (("10-02", two_gone), ("10-03", tables), ("10-04", two_gone)):
        assert (await observing.release(release, day(date))).held == []
    before = await observing.content()

    strangers_for_lines(two_gone, game_id, 1)
    await observing.release(two_gone, day("10-05"))

    assert ((await judged(observing))[game_id], await observing.content()) == (KEPT, before)


def without_team_stats(tables, game_id):
    for row in tables.of("team_stats", game_id):
        row.update(carries=None, rushing_yards=None)


def uncaught_interception(tables, game_id):
    passer = max(tables.of("player_stats", game_id), key=lambda row: row["attempts"])
    passer["passing_interceptions"] += 1
    for row in tables.of("team_stats", game_id):
        row.update(def_interceptions=None, passing_interceptions=None)


BLANKS = {
    "an interception is caught by nobody": uncaught_interception,
    "one team has no targets": zeroed_for_the_home_team("targets"),
    "no play is a snap": every_play("play_type", "no_play"),
    "kickers never try": zeroed("pat_att", "fg_att"),
    "the team lines have no runs": without_team_stats,
    "no play has a drive": every_play("fixed_drive", None),
    "no play has yards": lambda tables, game_id: [row.update(yards_gained=None) for row in tables.of("plays", game_id)],
}


async def test_a_check_that_blanks_prevent_is_not_passed(observing):
    league = League(teams=2 * len(BLANKS), weeks=1)
    tables, ids = nflverse.tables(league, league.matches), [match.game_id for match in league.matches]
    for lie, game_id in zip(BLANKS.values(), ids, strict=True):
        lie(tables, game_id)

    await observing.release(tables, day("10-01"))

    verdicts = await judged(observing)
    assert {name: verdicts[at][0] for name, at in zip(BLANKS, ids, strict=True)} == dict.fromkeys(BLANKS, "incomplete")


async def test_lines_and_plays_dispute_a_score_by_points_that_could_be_uncredited(observing, tables, league):
    truth = tables.copy()
    team = next(row for row in tables.rows["team_stats"] if row["pat_made"] >= 2)
    game_id = team["game_id"]
    side = "home" if game_id.endswith(team["team"]) else "away"
    await observing.release(truth, day("10-01"))
    for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
        row["pat_made"] -= 2 * (row["team"] == team["team"] and row["pat_made"] > 0)
    for row in tables.of("plays", game_id):
        row[f"total_{side}_score"] = min(
            row[f"total_{side}_score"], truth.of("schedule", game_id)[0][f"{side}_score"] - 2
        )
    without_plays, true_lines = tables.copy(), truth.copy()
    without_plays.drop(game_id, "plays")
    true_lines.rows["plays"] = tables.rows["plays"]

    verdicts = []
    for date, release in enumerate((tables, without_plays, true_lines, truth), 2):
        await observing.release(release, day(f"10-0{date}"))
        verdicts.append((await judged(observing))[game_id])

    assert verdicts == [DISPUTED, DISPUTED, DISPUTED, ("available",)]


async def test_another_event_does_not_replace_the_final_of_the_games_own(observing, tables, league):
    match = league.week(1)[0]
    await observing.release(tables, day("10-01"))
    await scan_finds(observing, another_final(match))
    other = in_week_two(with_sides_reversed(espn.summary(match, FINAL)))
    other["header"]["id"] = "555"

    await scan_finds(observing, other)

    assert (await judged(observing))[match.game_id] == DISPUTED


async def test_a_row_under_a_new_id_is_a_correction_that_keeps_what_it_now_lacks(observing, tables, league):
    game_id = league.week(1)[0].game_id
    observing.values["play_columns"] = "core"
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
    [(({}, BLANK), 2), ((UNPLAYED, BLANK), 2), ((BLANK, {}), 3), (({}, {"espn": "222"}), 3)],
    ids=["held and then blank", "a fixture and then blank", "blank and then the same", "held and then another"],
)
async def test_a_copy_is_known_whatever_becomes_of_its_espn_id(observing, schedules, results):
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
