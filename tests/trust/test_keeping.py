"""What is kept from a stored game never mixes with a release into something that neither of them said."""

import pytest

from gridwire_ingest_games.lane import PLAYER_CHUNKS
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_nfl.parts import TACKLES
from tests.support.verdicts import judged

MISCOUNTED = f"select count(*) from nfl.player_game_stats where def_tackles_combined <> {' + '.join(TACKLES)}"


def first_game(tables):
    return tables.rows["schedule"][0]["game_id"]


def tacklers(tables, game_id):
    team = tables.of("schedule", game_id)[0]["home_team"]
    lines = [row for row in tables.of("player_stats", game_id) if row["team"] == team and row["def_tackles_solo"]]
    return sorted(lines, key=lambda row: row["def_tackles_solo"])


async def assert_changes_nothing(world, lying, held):
    stored = await world.content()
    receipt = await world.release(lying)
    assert sorted(one.unit for one in receipt.held) == sorted(held)
    assert await world.content() == stored


async def test_a_sum_follows_the_stats_that_are_kept(running, tables):
    game_id = first_game(tables)
    await running.release(tables)
    zeroed = tables.copy()
    for row in (*zeroed.of("player_stats", game_id), *zeroed.of("team_stats", game_id)):
        row["def_tackles_solo"] = 0
    await assert_changes_nothing(running, zeroed, [game_id])

    line = tacklers(tables, game_id)[-1]
    line.update(def_tackles_solo=None, def_tackle_assists=line["def_tackle_assists"] + 1)
    await running.release(tables)

    assert ((await running.game(game_id))["revision"], await running.value(MISCOUNTED)) == (2, 0)


async def test_lines_are_not_kept_beside_a_teammate_who_has_inherited_their_stats(running, tables):
    game_id = first_game(tables)
    *gone, heir = tacklers(tables, game_id)[:4]
    gone[0]["def_qb_hits"] += 1
    await running.release(tables)

    heir["def_qb_hits"] += 1
    tables.rows["player_stats"] = [row for row in tables.rows["player_stats"] if row not in gone]

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_model_figure_does_not_turn_to_one_value(running, tables):
    game_id = first_game(tables)
    for at, line in enumerate(tables.rows["player_stats"]):
        line["receiving_epa"] = 1.5 + at if line["targets"] else None
    await running.release(tables)

    for line in tables.of("player_stats", game_id):
        line["receiving_epa"] = line["receiving_epa"] and 1

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("in_its_column", [False, True])
async def test_short_names_do_not_replace_full_ones(running, tables, in_its_column):
    for line in tables.rows["player_stats"]:
        line["player_name"] = f"{line['player_display_name'][0]}.{line['player_display_name'].split()[-1]}"
    await running.release(tables)

    for line in tables.rows["player_stats"]:
        del line["player_display_name"]
        if in_its_column:
            line["player_display_name"] = line.pop("player_name")

    await assert_changes_nothing(running, tables, {line["game_id"] for line in tables.rows["player_stats"]})


@pytest.mark.parametrize("loss", ["dropped", "blanked"])
async def test_pbp_keeps_a_flag_that_is_rarely_or_never_set(running, tables, loss):
    for play in tables.rows["plays"]:
        play["fumble"] = 0
    tables.rows["plays"][5]["fumble"] = 1
    await running.release(tables)

    for play in tables.rows["plays"]:
        play["fumble"] = None
        if loss == "dropped":
            del play["fumble"]

    await assert_changes_nothing(running, tables, {play["game_id"] for play in tables.rows["plays"]})
    assert await running.sql("select count(fumble), sum(fumble) from nfl.pbp") == [(len(tables.rows["plays"]), 1)]


async def test_a_correction_can_take_back_a_games_only_lateral_for_good(running, tables):
    first, second = tables.rows["plays"][5:7]
    for play in tables.rows["plays"]:
        play["lateral_rushing_yards"] = play["air_yards"] = None
    first["lateral_rushing_yards"] = 4
    await running.release(tables)

    first["lateral_rushing_yards"] = None
    assert (await running.release(tables)).held == []
    second["air_yards"] = 9
    assert (await running.release(tables)).held == []

    assert await running.sql("select count(lateral_rushing_yards), sum(air_yards) from nfl.pbp") == [(0, 9)]


async def test_a_default_does_not_overwrite_a_column_of_the_schedule(running):
    league = League(teams=8, weeks=3)
    tables = nflverse.tables(league, league.week(1))
    schedule = tables.rows["schedule"]
    for at, row in enumerate(schedule):
        row.update(stadium=f"{row['home_team']} Field", roof="dome" if at == 0 else "outdoors")
    await running.release(tables)
    everything = [row["game_id"] for row in schedule]

    for column, default, held in (
        ("spread_line", 0.25, everything),
        ("stadium", "TBD", everything),
        ("espn", "1", everything),
        ("gametime", "00:01", everything),
        ("roof", "outdoors", everything[:1]),
    ):
        lying = tables.copy()
        for row in lying.rows["schedule"]:
            row[column] = default
        await assert_changes_nothing(running, lying, held)

    schedule[0]["spread_line"] = 0.25
    assert (await running.release(tables)).held == []
    assert await running.value("select count(*) from nfl.games where spread_line = 0.25") == 1


async def test_a_default_day_moves_no_game(observing):
    league = League(teams=8, weeks=3)
    tables = nflverse.tables(league, league.week(1))
    for at, row in enumerate(tables.rows["schedule"]):
        row["gametime"] = ("13:00", "16:25", "20:20")[at % 3]
    await observing.release(tables)
    days = "select gameday, kickoff from nfl.games order by game_id"
    stored = await observing.sql(days)

    for row in tables.rows["schedule"]:
        row["gameday"] = "2025-01-01"
    receipt = await observing.release(tables)

    assert await observing.sql(days) == stored
    assert {one.reason for one in receipt.held} == {"malformed: games.csv: 2025-01-01 is the day of most of the season"}


async def test_a_stadium_abroad_does_not_give_way_to_the_home_teams(running):
    league = League(teams=8, weeks=5)
    tables = nflverse.tables(league, league.week(1))
    for row in tables.rows["schedule"]:
        row["stadium"] = f"{row['home_team']} Field"
    abroad, lying = tables.rows["schedule"][0], tables.copy()
    abroad.update(location="Neutral", stadium="Wembley Stadium")
    await running.release(tables)

    lying.rows["schedule"][0]["location"] = "Neutral"

    await assert_changes_nothing(running, lying, [abroad["game_id"]])


async def test_a_column_of_the_players_is_kept_when_much_of_it_goes_or_it_turns_to_one_value(running, tables):
    template = tables.rows["players"][0]
    tables.rows["players"] = [
        template | {"gsis_id": f"77-{at:07}", "espn_id": str(at), "position": f"P{at % 20}"} for at in range(1200)
    ]
    await running.release(tables)
    counts = "select count(espn_id), count(distinct position) from nfl.players"

    for lie in ({"position": "UNK"}, {"espn_id": None}):
        lying = tables.copy()
        for row in lying.rows["players"][20:]:
            row.update(lie)
        receipt = await running.release(lying)
        assert (await running.sql(counts), len(receipt.held)) == ([(1200, 20)], PLAYER_CHUNKS)

    tables.rows["players"][0]["espn_id"] = None
    assert ((await running.release(tables)).held, await running.sql(counts)) == ([], [(1199, 20)])


@pytest.mark.parametrize(("qtr", "at", "error"), [(2, 3, 90), (4, 3, 70), (4, 3, -3), (3, -1, 7)])
async def test_one_wrong_running_score_changes_no_quarters_points_and_is_named(observing, tables, qtr, at, error):
    game_id = first_game(tables)
    await observing.release(tables)
    before = (await observing.game(game_id))["home"]["periods"]
    assert sum(before[:3]) > 0

    [play for play in tables.of("plays", game_id) if play["qtr"] == qtr][at]["total_home_score"] += error
    await observing.release(tables)

    assert (await observing.game(game_id))["home"]["periods"] == before
    assert (await judged(observing))[game_id] == ("available",)
    assert "running score goes backwards" in (await observing.command("explain", game_id)).stdout


async def test_one_play_without_its_quarter_changes_no_quarters_points(running, tables):
    game_id = first_game(tables)
    await running.release(tables)
    before = (await running.game(game_id))["home"]["periods"]

    plays = tables.of("plays", game_id)
    plays[1]["qtr"], plays[-1]["qtr"] = None, 7
    await running.release(tables)

    assert (len(before), (await running.game(game_id))["home"]["periods"]) == (4, before)


@pytest.mark.parametrize("besides", ["a stat goes", "a stat comes", "a third stay"])
async def test_a_model_figure_is_kept_whatever_else_becomes_of_the_file(running, tables, besides):
    lines = tables.rows["player_stats"]
    for at, line in enumerate(lines):
        line.update(receiving_epa=1.5 + at, misc_yards=None if besides == "a stat comes" else 0)
    await running.release(tables)

    for at, line in enumerate(lines):
        line["misc_yards"] = None if besides == "a stat goes" else 0
        if besides != "a third stay" or at % 3:
            line["receiving_epa"] = None
    receipt = await running.release(tables)

    assert ["receiving_epa" in held.reason for held in receipt.held] == [True, True]
    assert await running.value("select count(receiving_epa) from nfl.player_game_stats") == len(lines)


@pytest.mark.parametrize("blank", ["the giver's", "a stranger's"])
async def test_a_stat_that_moves_beside_a_blank_is_not_kept_in_both_lines(running, tables, blank):
    game_id = first_game(tables)
    giver, taker, stranger = tacklers(tables, game_id)[:3]
    giver["def_qb_hits"], taker["def_qb_hits"] = 1, 0
    await running.release(tables)

    giver["def_qb_hits"], taker["def_qb_hits"] = 0, 1
    (giver if blank == "the giver's" else stranger)["def_qb_hits"] = None

    await assert_changes_nothing(running, tables, [game_id])


async def test_a_result_does_not_lose_its_kickoff_by_changing_its_day(running, tables):
    await running.release(tables)

    tables.rows["schedule"][0].update(gameday="2025-09-06", gametime=None, weekday="Saturday")

    await assert_changes_nothing(running, tables, [first_game(tables)])
