"""Plays that contradict the lines, or that a release garbles while it loses a column, on real games."""

from operator import itemgetter

import pytest

from tests.support.data import needs_real_data
from tests.support.excerpts import excerpt
from tests.support.verdicts import judged
from tests.trust.test_keeping import assert_changes_nothing

pytestmark = needs_real_data


def setting(file, rows=slice(None), **values):
    def lie(tables):
        for row in tables.rows[file][rows]:
            row.update(values)

    return lie


def swapping(file, one, other):
    def lie(tables):
        for row in tables.rows[file]:
            row[one], row[other] = row[other], row[one]

    return lie


def shifting(file, column, chosen=lambda row: True):
    def lie(tables):
        rows = list(filter(chosen, tables.rows[file]))
        values = [row[column] for row in rows]
        for row, value in zip(rows, [*values[1:], values[0]], strict=True):
            row[column] = value

    return lie


def moving(file, column, to):
    def lie(tables):
        for row in tables.rows[file]:
            row[column], row[to] = "", row[column]

    return lie


def lagging(file, column):
    def lie(tables):
        rows = tables.rows[file]
        for row, value in zip(rows[2:], [row[column] for row in rows], strict=False):
            row[column] = value

    return lie


def zero_the_eagles_passer(tables):
    for play in tables.rows["plays"]:
        if play["posteam"] == "PHI" and play["passer_player_id"]:
            play["passer_player_id"] = "00-0000000"


def repeating(column, value):
    def lie(tables):
        chosen = [play for play in tables.rows["plays"] if play[column] == value]
        tables.rows["plays"] += [play | {"play_id": str(int(play["play_id"]) + 1)} for play in chosen]

    return lie


def shorten_the_names(tables):
    for line in tables.rows["player_stats"]:
        line["player_display_name"] = line["player_name"]


def zero_a_rushers_id(tables):
    max(tables.rows["player_stats"], key=lambda line: int(line["carries"]))["player_id"] = "0"


def swapping_scores(through_quarter):
    def lie(tables):
        for play in tables.rows["plays"]:
            if int(play["qtr"]) <= through_quarter:
                play.update(total_home_score=play["total_away_score"], total_away_score=play["total_home_score"])

    return lie


def freeze_the_second_quarter(tables):
    *_, last = (play for play in tables.rows["plays"] if play["qtr"] == "1")
    for play in tables.rows["plays"]:
        if play["qtr"] == "2":
            play.update(total_home_score=last["total_home_score"], total_away_score=last["total_away_score"])


def swap_the_quarterbacks(tables):
    one, other = (
        max(
            (line for line in tables.rows["player_stats"] if line["team"] == team),
            key=lambda line: int(line["attempts"]),
        )
        for team in ("BUF", "NYJ")
    )
    for column in ("player_id", "player_name", "player_display_name"):
        one[column], other[column] = other[column], one[column]


def swap_the_kickers(tables):
    one, other = (line for line in tables.rows["player_stats"] if line["position"] == "K")
    one["player_id"], other["player_id"] = other["player_id"], one["player_id"]


def drop_the_touchdowns(tables):
    touchdowns = [play for play in tables.rows["plays"] if play["touchdown"] == "1"]
    tables.rows["plays"] = [play for play in tables.rows["plays"] if play not in touchdowns[:2]]


def give_the_touchdowns_to_a_punter(tables):
    punter = next(line for line in tables.rows["player_stats"] if line["position"] == "P")
    for play in tables.rows["plays"]:
        play["td_player_id"] = play["td_player_id"] and punter["player_id"]


def number_the_drives_backwards(tables):
    last = int(tables.rows["plays"][-1]["fixed_drive"])
    for play in tables.rows["plays"]:
        play["fixed_drive"] = str(last + 1 - int(play["fixed_drive"]))


def call_overtime_the_fourth_quarter(tables):
    for play in tables.rows["plays"]:
        play["qtr"] = min(play["qtr"], "4")


def name_the_players_by_their_ids(tables):
    for line in tables.rows["player_stats"]:
        line["player_display_name"] = line["player_id"]


def miss_kicks_for_one_line(tables):
    next(line for line in tables.rows["player_stats"] if line["position"] == "K")["fg_missed"] = "4"


def blank_one_lines(stat):
    """The team's total passes over the blank."""

    def lie(tables):
        line = max(tables.rows["player_stats"], key=lambda line: int(line["carries"]))
        (team,) = (row for row in tables.rows["team_stats"] if row["team"] == line["team"])
        team[stat], line[stat] = str(int(team[stat]) - int(line[stat])), ""

    return lie


def drop_the_last_drive(tables):
    *plays, ending = tables.rows["plays"]
    kept = [play for play in plays if int(play["fixed_drive"]) < int(ending["fixed_drive"])]
    tables.rows["plays"] = [*kept, ending | {"fixed_drive": kept[-1]["fixed_drive"]}]


def begin_overtime_after_the_last_tie(tables):
    plays = tables.rows["plays"]
    tied = max(at for at, play in enumerate(plays) if play["total_home_score"] == play["total_away_score"])
    setting("plays", slice(tied + 1, None), qtr="5")(tables)


def swap_a_quarterback_with_his_kicker(tables):
    lines = [line for line in tables.rows["player_stats"] if line["team"] == "MIA"]
    one = max(lines, key=lambda line: int(line["attempts"]))
    other = next(line for line in lines if line["position"] == "K")
    one["player_id"], other["player_id"] = other["player_id"], one["player_id"]


def blank_the_quarter_from_its_last_score(qtr):
    def lie(tables):
        plays = [play for play in tables.rows["plays"] if play["qtr"] == qtr]
        for play in plays[max(at for at, play in enumerate(plays) if play["sp"] == "1") :]:
            play["qtr"] = ""

    return lie


def end_higher_than_the_running_score(tables):
    setting("plays", slice(-1, None), qtr="")(tables)
    for row in (tables.rows["plays"][-1], tables.rows["schedule"][0]):
        column = "total_home_score" if "total_home_score" in row else "home_score"
        row[column] = str(int(row[column]) + 2)


def give_the_scorers_other_ids(tables):
    for line in tables.rows["player_stats"]:
        if line["receiving_tds"] != "0":
            line["player_id"] = line["player_id"].replace("00-00", "00-09")


def erase_catches(tables):
    for line in (*tables.rows["player_stats"], *tables.rows["team_stats"]):
        line.update(completions="0", receptions="0")


@pytest.mark.parametrize(
    ("game_id", "lie"),
    [
        pytest.param("2025_01_PIT_NYJ", setting("plays", down="NA"), id="drives-follow-downs"),
        pytest.param("2025_01_TEN_DEN", setting("plays", touchdown="NA"), id="scorers-follow-touchdowns"),
        pytest.param("2025_02_CLE_BAL", setting("plays", slice(103), total_home_score="0"), id="half-a-play-column"),
        pytest.param("2025_02_CLE_BAL", setting("plays", slice(130), ydsnet="0"), id="half-a-drive-column"),
        pytest.param("2025_01_ARI_NO", setting("plays", slice(10, 45), posteam=""), id="drives-follow-possession"),
        pytest.param("2025_01_TB_ATL", setting("plays", slice(10, 45), time=""), id="drives-follow-clocks"),
        pytest.param("2025_01_LV_NE", swapping("plays", "down", "qtr"), id="quarters-and-downs"),
        pytest.param("2025_01_CAR_JAX", swapping("plays", "down", "ydstogo"), id="downs-and-distances"),
        pytest.param("2025_02_SEA_PIT", swapping("schedule", "spread_line", "total_line"), id="spread-and-total"),
        pytest.param("2025_01_PIT_NYJ", shifting("player_stats", "player_id", itemgetter("player_id")), id="lines-ids"),
        pytest.param(
            "2025_01_DAL_PHI", shifting("player_stats", "player_id", lambda row: row["team"] == "PHI"), id="a-teams-ids"
        ),
        pytest.param("2025_01_DAL_PHI", shifting("plays", "passer_player_id"), id="passers-a-row-out"),
        pytest.param("2025_01_DAL_PHI", shifting("player_stats", "receiving_epa"), id="figures-a-row-out"),
        pytest.param("2025_01_DAL_PHI", zero_the_eagles_passer, id="an-id-of-zeros"),
        pytest.param("2025_01_DAL_PHI", setting("plays", slice(10, 90), desc="None"), id="pythons-none"),
        pytest.param("2025_01_DAL_PHI", swapping("plays", "posteam", "defteam"), id="possession"),
        pytest.param("2025_01_BAL_BUF", repeating("play_type", "field_goal"), id="field-goals"),
        pytest.param("2025_01_BAL_BUF", repeating("two_point_attempt", "1"), id="two-point-tries"),
        pytest.param("2025_01_DAL_PHI", repeating("play_type", "extra_point"), id="extra-points"),
        pytest.param("2025_01_DAL_PHI", repeating("play_type", "kickoff"), id="kickoffs"),
        pytest.param("2025_01_DAL_PHI", repeating("play_type", "no_play"), id="penalties"),
        pytest.param("2025_01_MIN_CHI", shifting("plays", "td_player_id"), id="scorers-a-row-out"),
        pytest.param("2025_01_KC_LAC", lagging("plays", "kicker_player_id"), id="kickers-a-row-out"),
        pytest.param("2025_01_DAL_PHI", setting("plays", td_player_id=""), id="no-scorers"),
        pytest.param("2025_01_MIN_CHI", lagging("plays", "fixed_drive"), id="drives-a-row-out"),
        pytest.param("2025_01_BAL_BUF", shorten_the_names, id="a-short-name-with-every-letter"),
        pytest.param("2025_01_DAL_PHI", name_the_players_by_their_ids, id="ids-for-names"),
        pytest.param("2025_01_DAL_PHI", drop_the_touchdowns, id="two-touchdowns-gone"),
        pytest.param("2025_02_NYG_DAL", call_overtime_the_fourth_quarter, id="overtime-as-regulation"),
        pytest.param("2025_01_BAL_BUF", blank_the_quarter_from_its_last_score("4"), id="a-winning-kicks-quarter"),
        pytest.param("2025_02_SF_NO", give_the_scorers_other_ids, id="scorers-without-lines"),
        pytest.param("2025_01_DAL_PHI", zero_a_rushers_id, id="a-line-of-nobody"),
        pytest.param("2025_02_CLE_BAL", swapping_scores(2), id="half-a-running-score"),
        pytest.param("2025_01_PIT_NYJ", freeze_the_second_quarter, id="a-quarters-running-score"),
        pytest.param("2025_02_BUF_NYJ", swap_the_quarterbacks, id="quarterbacks-change-teams"),
        pytest.param("2025_02_DEN_IND", swap_the_kickers, id="kickers-change-teams"),
        pytest.param("2025_01_MIA_IND", swapping("plays", "epa", "home_wp"), id="model-figures"),
        pytest.param("2025_01_DAL_PHI", swapping("plays", "touchdown", "interception"), id="flags"),
        pytest.param("2025_01_TB_ATL", moving("plays", "ydstogo", "td_player_id"), id="distances-for-scorers"),
        pytest.param("2025_01_SF_SEA", swapping("plays", "ydstogo", "receiver_player_id"), id="the-rows-that-remain"),
        pytest.param("2025_02_WAS_GB", moving("plays", "ydstogo", "ydsnet"), id="distances-for-a-drives-yards"),
        pytest.param("2025_02_NE_MIA", lagging("plays", "kicker_player_id"), id="one-kick-of-another-kicker"),
        pytest.param("2025_01_SF_SEA", swapping("player_stats", "passing_20", "fg_long"), id="a-stat-for-a-long"),
        pytest.param(
            "2025_01_DET_GB", swapping("player_stats", "rushing_first_downs", "fg_blocked_list"), id="a-blank-column"
        ),
        pytest.param("2025_02_NE_MIA", swapping("schedule", "spread_line", "home_qb_id"), id="a-spread-for-an-id"),
    ],
)
async def test_a_garbled_release_changes_nothing(running, game_id, lie):
    tables = excerpt(game_id)
    await running.release(tables)

    lie(tables)

    await assert_changes_nothing(running, tables, [game_id])


@pytest.mark.parametrize("column", ["fixed_drive", "fixed_drive_result", "ydsnet"])
async def test_what_the_drives_keep_is_kept_in_pbp_too(running, column):
    tables, given = excerpt("2025_01_DAL_PHI"), f"select count({column}) from nfl.pbp"
    await running.release(tables)
    stored = await running.value(given)

    setting("plays", slice(10, 80), **{column: ""})(tables)

    await assert_changes_nothing(running, tables, ["2025_01_DAL_PHI"])
    assert await running.value(given) == stored


async def test_a_column_that_is_gone_for_good_holds_back_no_rare_stat_and_no_drifting_figure(running):
    game_id = "2025_01_DAL_PHI"
    tables = excerpt(game_id)
    await running.release(tables)
    setting("player_stats", passing_air_yards="")(tables)
    for play in tables.rows["plays"]:
        play["epa"] = play["epa"] and str(float(play["epa"]) * 1.05)
    team = tables.rows["team_stats"][0]
    forcers = [line for line in tables.rows["player_stats"] if line["team"] == team["team"]][:2]
    for row in (*forcers, team, team):
        row["def_fumbles_forced"] = str(int(row["def_fumbles_forced"]) + 1)

    receipt = await running.release(tables)

    assert "passing_air_yards" in receipt.held[0].reason
    assert (await running.game(game_id))["revision"] == 2


async def test_plays_that_gain_a_drive_are_not_mixed_with_lost_ones(running):
    game_id = "2025_01_DAL_PHI"
    first, second = excerpt(game_id), excerpt(game_id)
    setting("plays", slice(20, 22), fixed_drive="NA", drive="NA")(first)
    await running.release(first)

    del second.rows["plays"][100:104]

    await assert_changes_nothing(running, second, [game_id])


@pytest.mark.parametrize(
    ("lie", "code"),
    [
        (erase_catches, "line"),
        (swap_a_quarterback_with_his_kicker, "plays_players"),
        *((blank_one_lines(stat), "team_totals") for stat in ("rushing_yards", "def_safeties")),
        (miss_kicks_for_one_line, "team_totals"),
        (setting("plays", slice(10, None), fixed_drive="NA", drive="NA"), "plays_unfinished"),
        (swapping("plays", "passer_player_id", "receiver_player_id"), "plays_players"),
        (drop_the_touchdowns, "plays_touchdowns"),
        (give_the_touchdowns_to_a_punter, "plays_touchdowns"),
        (number_the_drives_backwards, "plays_order"),
        (setting("plays", slice(20, 30), qtr="2"), "plays_order"),
    ],
)
async def test_a_first_result_that_contradicts_itself_is_incomplete(observing, lie, code):
    game_id = "2025_01_MIA_IND"
    tables = excerpt(game_id)
    lie(tables)

    await observing.release(tables)

    assert (await judged(observing))[game_id][0] == "incomplete"
    assert {check.partition(":")[0] for check in (await observing.game(game_id))["failed_checks"]} == {code}


@pytest.mark.parametrize(
    ("game_id", "lie"),
    [
        pytest.param("2025_01_TB_ATL", setting("plays", total_away_score="23", total_home_score="20"), id="still"),
        pytest.param("2025_02_CLE_BAL", swapping_scores(2), id="swapped"),
        pytest.param("2025_01_DAL_PHI", setting("plays", total_home_score="24"), id="one-side-still"),
        pytest.param("2025_01_TEN_DEN", setting("plays", slice(-1), total_away_score="0"), id="all-at-the-end"),
        pytest.param("2025_01_PIT_NYJ", freeze_the_second_quarter, id="still-for-a-quarter"),
        pytest.param("2025_02_LAC_LV", swapping_scores(3), id="one-side-plausible"),
        pytest.param("2025_01_SF_SEA", begin_overtime_after_the_last_tie, id="a-fifth-without-overtime"),
        pytest.param("2025_01_TB_ATL", blank_the_quarter_from_its_last_score("4"), id="last-points-in-no-quarter"),
        pytest.param("2025_01_DAL_PHI", blank_the_quarter_from_its_last_score("2"), id="first-half-in-no-quarter"),
        pytest.param("2025_01_DAL_PHI", end_higher_than_the_running_score, id="short-of-the-score"),
    ],
)
async def test_a_running_score_that_is_wrong_for_long_gives_no_quarters(running, game_id, lie):
    tables = excerpt(game_id)
    lie(tables)

    await running.release(tables)

    game = await running.game(game_id)
    assert (game["basis"], game["away"]["periods"], game["home"]["periods"]) == ("official", [], [])


@pytest.mark.parametrize(
    ("blank", "expected"),
    [("fantasy_points_ppr", (24.8, None)), ("fantasy_points", (None, 31.8)), ("sack_fumbles_lost", (None, None))],
)
async def test_wrong_fantasy_points_are_not_excused_by_a_blank_beside_them(running, blank, expected):
    tables = excerpt("2025_02_CHI_DET")
    setting("player_stats", **{"fantasy_points": "49.6", "fantasy_points_ppr": "63.6", blank: ""})(tables)

    await running.release(tables)

    (line,) = (one for one in (await running.game("2025_02_CHI_DET"))["players"] if one["name"] == "Rome Odunze")
    assert (line["fantasy_points"], line["fantasy_points_ppr"]) == expected


@pytest.mark.parametrize("stat", ["passing_2pt_conversions", "passing_interceptions", "sack_fumbles_lost"])
async def test_a_result_is_not_settled_without_a_stat_that_standard_scoring_counts(running, stat):
    tables = excerpt("2025_01_MIN_CHI")
    for file in ("player_stats", "team_stats"):
        setting(file, **{stat: ""})(tables)

    await running.release(tables)

    game = await running.game("2025_01_MIN_CHI")
    assert game["settled"] is False
    assert game["failed_checks"] == [
        f"team_totals: {team}'s line or a player's has no {stat}" for team in ("MIN", "CHI")
    ]


async def test_plays_that_end_in_no_quarter_do_not_deny_overtime(running):
    tables = excerpt("2025_02_NYG_DAL")
    for play in tables.rows["plays"]:
        play["qtr"] = play["qtr"].replace("5", "")

    await running.release(tables)

    game = await running.game("2025_02_NYG_DAL")
    assert (game["overtime"], game["away"]["periods"], game["home"]["periods"]) == (True, [], [])


async def test_plays_that_lack_their_last_drive_are_unfinished(running):
    tables = excerpt("2025_01_DAL_PHI")
    drop_the_last_drive(tables)

    await running.release(tables)

    (check,) = (await running.game("2025_01_DAL_PHI"))["failed_checks"]
    assert check.startswith("plays_unfinished: there are ")


async def test_a_warning_names_the_team_whose_running_score_leaves_the_quarters_unknown(observing):
    tables = excerpt("2025_01_DAL_PHI")
    for play in tables.rows["plays"][:-1]:
        if play["qtr"] == "3":
            play["total_away_score"] = "0"

    await observing.release(tables)
    await judged(observing)

    said = (await observing.command("explain", "2025_01_DAL_PHI")).stdout
    assert "DAL's running score goes backwards, and its quarters are unknown" in said


async def test_an_interception_that_only_the_plays_have_is_named_in_a_warning(observing):
    tables = excerpt("2025_01_MIN_CHI")
    for file in ("player_stats", "team_stats"):
        setting(file, passing_interceptions="0", def_interceptions="0")(tables)

    await observing.release(tables)
    await judged(observing)

    said = (await observing.command("explain", "2025_01_MIN_CHI")).stdout
    assert "interceptions: the plays have 1, and the lines 0" in said
