"""A stored value is not kept where it has moved, or its row has. A placeholder is no value."""

import pytest

from tests.support.lies import add_a_field_goal, score_in, with_a_safety
from tests.support.verdicts import judged
from tests.trust.test_evidence import DISPUTED
from tests.trust.test_keeping import assert_changes_nothing, first_game, tacklers
from tests.trust.test_mixing import lines_of, team_line


def rushers(tables, game_id):
    return [line for line in tables.of("player_stats", game_id) if line["rushing_yards"]]


@pytest.mark.parametrize("files", [("player_stats", "team_stats"), ("team_stats",)])
@pytest.mark.parametrize("left_behind", [0, None])
async def test_a_stat_that_moves_to_any_other_column_counts_once(running, tables, files, left_behind):
    game_id = first_game(tables)
    returner = tacklers(tables, game_id)[0]
    for row in lines_of(tables, game_id):
        row.update(punt_returns=0, kickoff_returns=0)
    for row in (returner, team_line(tables, returner)):
        row["punt_returns"] = 5
    await running.release(tables)

    for row in (row for file in files for row in tables.of(file, game_id)):
        row.update(kickoff_returns=row["punt_returns"], punt_returns=left_behind)

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_stat_that_is_split_between_other_columns_counts_once(running, tables):
    game_id = first_game(tables)
    kicker = next(line for line in tables.of("player_stats", game_id) if line["fg_made"])
    rows = (kicker, team_line(tables, kicker))
    for row in rows:
        row.update(fg_made_30_39=0, fg_made_40_49=2, fg_made_50_59=0)
    await running.release(tables)

    for row in rows:
        row.update(fg_made_30_39=1, fg_made_40_49=None, fg_made_50_59=1)

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("lost", ["rushing_yards", "rushing_epa"])
async def test_nothing_is_kept_in_lines_that_have_changed_places(running, tables, lost):
    game_id = first_game(tables)
    for line in rushers(tables, game_id):
        line["rushing_epa"] = line["rushing_yards"] / 10
    await running.release(tables)

    tackler = tacklers(tables, game_id)[0]
    runner = next(line for line in rushers(tables, game_id) if line["team"] == tackler["team"])
    runner["player_id"], tackler["player_id"] = tackler["player_id"], runner["player_id"]
    for row in lines_of(tables, game_id):
        row[lost] = None

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_line_without_a_share_of_the_loss_is_still_corrected(running, tables):
    game_id = first_game(tables)
    await running.release(tables)
    rushed = "select sum(rushing_yards) from nfl.player_game_stats"
    stored = await running.value(rushed)

    tackler = tacklers(tables, game_id)[0]
    for row in (tackler, team_line(tables, tackler)):
        row["def_tackles_solo"] += 1
    for row in lines_of(tables, game_id):
        row["rushing_yards"] = None
    await running.release(tables)

    assert ((await running.game(game_id))["revision"], await running.value(rushed)) == (2, stored)


async def test_kept_plays_are_not_placed_among_renumbered_drives(running, tables):
    game_id = first_game(tables)
    await running.release(tables)

    drives = [play["fixed_drive"] for play in tables.of("plays", game_id)]
    gone = next(drive for drive in drives if drive > 1 and drives.count(drive) > 3)
    for play in tables.of("plays", game_id)[:-2]:
        if play["fixed_drive"] == gone:
            tables.rows["plays"].remove(play)
        elif play["fixed_drive"] > gone:
            play["fixed_drive"] -= 1

    await assert_changes_nothing(running, tables, [game_id])


async def test_one_lines_figure_is_kept_while_its_stats_stand(running, tables):
    game_id = first_game(tables)
    for at, line in enumerate(rushers(tables, game_id), start=1):
        line["rushing_epa"] = at / 10
    await running.release(tables)

    rushers(tables, game_id)[0]["rushing_epa"] = None

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize(
    "spelling", [lambda name: name.replace(".", ". "), str.upper, lambda name: name.replace(".", " ")]
)
async def test_a_short_name_replaces_no_full_one_however_it_is_spelt(running, tables, spelling):
    game_id = first_game(tables)
    for line in tables.of("player_stats", game_id):
        first, last = line["player_display_name"].split(" ", 1)
        line["player_name"] = f"{first[0]}.{last}"
    await running.release(tables)

    for line in tables.of("player_stats", game_id):
        line["player_display_name"] = spelling(line["player_name"])

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *(("espn", 401770001), ("home_moneyline", -150), ("over_odds", -110), ("pff", 7)),
        *(("stadium_id", "BUF00"), ("stadium", "Home Field"), ("home_qb_id", "99-0000100")),
    ],
)
async def test_a_zero_does_not_replace_an_id_or_a_price(running, tables, column, value):
    game_id = first_game(tables)
    tables.of("schedule", game_id)[0][column] = value
    await running.release(tables)

    tables.of("schedule", game_id)[0][column] = 0

    await assert_changes_nothing(running, tables, [game_id])


async def test_one_play_in_a_fifth_quarter_makes_no_overtime(running, tables):
    game_id = next(row["game_id"] for row in tables.rows["schedule"] if row["overtime"] == 0)
    next(play for play in tables.of("plays", game_id) if play.get("down"))["qtr"] = 5

    await running.release(tables)

    game = await running.game(game_id)
    assert (game["basis"], game["overtime"]) == ("official", False)


async def test_a_fifth_quarter_that_begins_without_a_tie_makes_no_overtime(running, tables):
    game_id = next(row["game_id"] for row in tables.rows["schedule"] if row["overtime"] == 0)
    for play in tables.of("plays", game_id)[-3:]:
        play["qtr"] = 5

    await running.release(tables)

    game = await running.game(game_id)
    assert (game["basis"], game["overtime"], game["home"]["periods"]) == ("official", False, [])


async def test_plays_that_come_twice_under_other_ids_are_not_available(observing, tables):
    game_id = first_game(tables)
    snaps = [play for play in tables.of("plays", game_id) if play.get("play_type") == "run"][:3]
    for at, play in enumerate(snaps):
        tables.rows["plays"].insert(tables.rows["plays"].index(play), play | {"play_id": 90_000 + at})

    await observing.release(tables)

    assert (await judged(observing))[game_id][0] == "incomplete"
    assert "plays_repeated" in str((await observing.game(game_id))["failed_checks"])


@pytest.mark.parametrize(
    "disguise", [lambda play: {"desc": f"{play['desc']} Upheld."}, lambda play: {"time": None}], ids=["words", "clock"]
)
async def test_a_repeated_play_is_known_by_its_situation_or_by_its_words(observing, tables, disguise):
    game_id = first_game(tables)
    play = next(play for play in tables.of("plays", game_id) if play.get("play_type") == "run")
    tables.rows["plays"].insert(tables.rows["plays"].index(play), play | {"play_id": 90_000} | disguise(play))

    await observing.release(tables)

    assert (await judged(observing))[game_id][0] == "incomplete"
    assert "plays_repeated" in str((await observing.game(game_id))["failed_checks"])


async def test_a_teams_figure_is_kept_beside_a_stat_that_is_kept(running, tables):
    game_id = first_game(tables)
    for row in lines_of(tables, game_id):
        row["misc_yards"] = 0
    for at, row in enumerate(tables.of("team_stats", game_id), start=1):
        row["rushing_epa"] = at / 10
    await running.release(tables)

    for row in lines_of(tables, game_id):
        row.update(misc_yards=1, rushing_epa=None)

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_list_is_not_replaced_by_a_placeholder_in_every_line(running, tables):
    game_id = first_game(tables)
    kicker = next(line for line in tables.of("player_stats", game_id) if line["fg_made"])
    for row in (kicker, team_line(tables, kicker)):
        row["fg_made_list"] = "58"
    await running.release(tables)

    for row in lines_of(tables, game_id):
        row["fg_made_list"] = "0"

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_zero_does_not_replace_a_scorer(running, tables):
    game_id = first_game(tables)
    for at, play in enumerate(tables.of("plays", game_id)[5:13]):
        scores = {"touchdown": 1, "td_player_id": f"00-009000{at}"}
        kicks = {"touchdown": 0, "sp": 1, "play_type": "field_goal", "kicker_player_id": f"00-009100{at}"}
        play.update(scores if at % 2 else kicks)
    await running.release(tables)

    for play in tables.of("plays", game_id):
        play["td_player_id"] = "0"

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize(
    ("file", "columns"),
    [("plays", ("rusher_player_id", "receiver_player_id")), ("player_stats", ("rushing_epa", "receiving_epa"))],
)
async def test_values_that_change_columns_are_not_kept_in_both(running, tables, file, columns):
    game_id, (one, other) = first_game(tables), columns
    for at, row in enumerate(tables.of(file, game_id)[2:10], start=1):
        row.update({one: None, other: None, columns[at % 2]: f"00-009000{at}" if file == "plays" else at / 10})
    await running.release(tables)

    for row in tables.of(file, game_id):
        row[one], row[other] = row.get(other), row.get(one)

    await assert_changes_nothing(running, tables, [game_id])


async def test_players_who_have_what_their_team_has_none_of_are_named_in_a_warning(observing, tables):
    game_id = first_game(tables)
    for row in lines_of(tables, game_id):
        row["def_fumbles"] = 0
    tacklers(tables, game_id)[0]["def_fumbles"] = 2

    await observing.release(tables)
    await judged(observing)

    assert "players and its line differ in def_fumbles" in (await observing.command("explain", game_id)).stdout


@pytest.mark.parametrize("plays_left", [slice(0), slice(-1)], ids=["none", "unfinished"])
async def test_lines_alone_end_no_dispute_that_the_plays_raised_with_them(observing, tables, plays_left):
    game_id = first_game(tables)
    await observing.release(tables)
    disputing, retracting = tables.copy(), tables.copy()
    add_a_field_goal(disputing, game_id)
    await observing.release(disputing)
    retracting.drop(game_id, "plays")
    retracting.rows["plays"] += tables.of("plays", game_id)[plays_left]

    await observing.release(retracting)
    assert (await judged(observing))[game_id] == DISPUTED

    await observing.release(tables)
    assert (await judged(observing))[game_id] == ("available",)


async def test_a_reviewed_claim_of_the_schedule_hides_no_later_one_of_the_lines_and_plays(observing, tables):
    game_id = first_game(tables)
    vouching = ("attest", game_id, "--score", score_in(tables, game_id), "--reason", "the gamebook")
    await observing.release(tables)
    disputing = with_a_safety(tables, game_id)
    await observing.release(disputing)
    await observing.command(*vouching)
    assert (await judged(observing))[game_id][0] == "available"

    add_a_field_goal(disputing, game_id)
    await observing.release(disputing)
    assert (await judged(observing))[game_id] == DISPUTED

    await observing.command(*vouching)
    await observing.release(disputing)
    assert (await judged(observing))[game_id][0] == "available"


async def test_plays_that_lack_a_quarter_still_dispute_the_score_at_which_they_end(observing, tables):
    game_id = first_game(tables)
    await observing.release(tables)
    add_a_field_goal(tables, game_id)
    tables.rows["plays"] = [play for play in tables.rows["plays"] if (play["game_id"], play["qtr"]) != (game_id, 2)]

    await observing.release(tables)

    assert (await judged(observing))[game_id] == DISPUTED
