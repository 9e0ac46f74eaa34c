"""Fantasy points by the official rules, from a box and the text of plays."""

import pytest

from gridwire_local.simulator import espn
from gridwire_local.simulator.league import League
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.field_goals import FIELD_GOAL_STATS

MATCH = League(teams=2, weeks=1).matches[0]
OURS, THEIRS = ({"team": {"id": club.espn_id}} for club in (MATCH.away, MATCH.home))
LINES = {
    "Abel Ashdale": {"attempts": 1, "sacks_suffered": 1},
    "Bram Birchmere Jr.": {"carries": 1, "receptions": 1, "targets": 1},
    "Cato Fengate": {"def_tackles_combined": 1},
    "Cole Fengate": {"def_tackles_combined": 1},
}
LOST = " FUMBLES (Z.Wren), RECOVERED by DAL-Z.Wren at GB 30."


def decoded(*plays, fumbler=None):
    lost = {"fumbles_total": 1, "fumbles_lost_total": 1}
    lines = [
        ({"id": str(at), "displayName": name}, line | (lost if name == fumbler else {}))
        for at, (name, line) in enumerate(LINES.items(), 1)
    ]
    summary = espn.summary(MATCH, 1)
    summary["boxscore"] = {"players": [OURS | {"statistics": espn.box_categories(lines)}]}
    summary["drives"] = {"previous": [{"plays": [{"id": str(at), **play} for at, play in enumerate(plays)]}]}
    game = decode_summary(summary)
    return game, {line.name: line for line in game.players}


def play(kind, text, start=OURS, **more):
    return {"type": {"id": str(kind)}, "text": text, "start": start, "end": OURS, **more}


@pytest.mark.parametrize(
    ("told", "fumbler", "kinds"),
    [
        (play(29, "B.Birchmere left end for 0 yards (Y.Oak)." + LOST), "Bram Birchmere Jr.", (0, 1, 0)),
        (play(29, "A.Ashdale pass short left to B.Birchmere for 0 yards." + LOST), "Bram Birchmere Jr.", (0, 0, 1)),
        (play(80, "A.Ashdale sacked at GB 30 for -5 yards." + LOST), "Abel Ashdale", (1, 0, 0)),
        (play(80, "Zed Wren 63 Yd Fumble Return (Kip Oak Kick)"), "Abel Ashdale", (1, 0, 0)),
        (play(53, "K.Oak kicks 64 yards. B.Birchmere for 9 yards." + LOST, THEIRS), "Bram Birchmere Jr.", (0, 0, 0)),
    ],
    ids=["run", "catch", "sack", "summed-up sack", "return"],
)
def test_only_a_fumble_lost_on_a_sack_a_run_or_a_catch_costs_points(told, fumbler, kinds):
    game, lines = decoded(told, fumbler=fumbler)

    line = lines[fumbler]
    assert (line.sack_fumbles_lost, line.rushing_fumbles_lost, line.receiving_fumbles_lost) == kinds
    assert (line.fantasy_points, game.plays[0].fumble_lost) == (-2 * sum(kinds), True)


def test_a_lost_fumble_that_no_play_explains_has_no_kind_and_still_costs_a_ball_carrier():
    undone = play(5, f"B.Birchmere left end.{LOST}The play was REVERSED.B.Birchmere left end for 0 yards.")

    game, lines = decoded(undone, fumbler="Bram Birchmere Jr.")

    line = lines["Bram Birchmere Jr."]
    assert (line.rushing_fumbles_lost, game.teams[0].rushing_fumbles_lost, line.fantasy_points) == (None, None, -2)


@pytest.mark.parametrize(
    "told",
    [
        play(18, "K.Oak 44 yard field goal is BLOCKED, RECOVERED by GB-Ca.Fengate. Ca.Fengate for 6 yards, TOUCHDOWN."),
        play(39, "Cato Fengate Recovered Kickoff in End Zone for a Touchdown (Abel Ashdale Kick)"),
    ],
    ids=["blocked kick", "kickoff recovered"],
)
def test_a_touchdown_on_any_kick_is_worth_six(told):
    game, lines = decoded(told | {"scoringPlay": True})

    assert game.plays[0].touchdown
    assert {name: line.fantasy_points for name, line in lines.items() if line.special_teams_tds} == {"Cato Fengate": 6}


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("TWO-POINT CONVERSION ATTEMPT. A.Ashdale pass to B.Birchmere is complete. ATTEMPT SUCCEEDS.", [2, 2, 0, 0]),
        ("TWO-POINT CONVERSION ATTEMPT. A.Ashdale pass to B.Birchmere is complete. ATTEMPT FAILS.", [0, 0, 0, 0]),
        ("(Bram Birchmere Jr. Run for Two-Point Conversion)", [0, 2, 0, 0]),
    ],
)
def test_a_two_point_conversion_is_worth_two(words, points):
    _, lines = decoded(play(68, f"TOUCHDOWN. {words}", scoringPlay=True))

    assert [lines[name].fantasy_points for name in LINES] == points


def test_a_name_that_fits_two_teammates_credits_neither():
    words = "TOUCHDOWN. TWO-POINT CONVERSION ATTEMPT. C.Fengate rushes up the middle. ATTEMPT SUCCEEDS."

    game, lines = decoded(play(68, words, scoringPlay=True))

    assert [lines[name].rushing_2pt_conversions for name in LINES] == [0, 0, None, None]
    assert game.teams[0].rushing_2pt_conversions is None


def test_without_plays_what_only_they_can_tell_is_unknown():
    line = decoded()[1]["Abel Ashdale"]

    assert (line.passing_2pt_conversions, line.special_teams_tds, line.sack_fumbles_lost) == (None, None, 0)


def kicked(*plays, **kickers):
    lines = [
        ({"id": str(at), "displayName": name.replace("_", " ")}, line)
        for at, (name, line) in enumerate(kickers.items(), 1)
    ]
    summary = espn.summary(MATCH, 1)
    summary["boxscore"] = {"players": [OURS | {"statistics": espn.box_categories(lines)}]}
    summary["drives"] = {"previous": [{"plays": [{"id": str(at), **play} for at, play in enumerate(plays)]}]}
    return decode_summary(summary)


GOOD = play(59, "K.Oak 41 yard field goal is GOOD, Center-C.Elm, Holder-H.Yew.")


def test_kicks_are_told_apart_by_distance_and_outcome():
    game = kicked(
        GOOD,
        play(59, "Kip Oak 60 Yd Field Goal "),
        play(60, "G.Ash reported in as eligible. K.Oak 39 yard field goal is No Good, Wide Left."),
        play(18, "K.Oak 50 yard field goal is BLOCKED (Z.Wren)."),
        play(8, "K.Oak 55 yard field goal is GOOD.PENALTY on GB-C.Elm, Holding, 10 yards - No Play."),
        play(59, "T.Fir 20 yard field goal is GOOD.", THEIRS),
        play(68, "Bram Birchmere 1 Yd Rush (Kip Oak PAT blocked)"),
        Kip_Oak={"fg_made": 2, "fg_att": 4, "fg_long": 60, "pat_made": 1, "pat_att": 3},
    )

    for line in (game.players[0], game.teams[0]):
        assert {stat: count for stat in FIELD_GOAL_STATS if (count := getattr(line, stat)) != 0} == {
            **dict.fromkeys(("fg_made_40_49", "fg_made_60_", "fg_missed_30_39", "fg_missed", "fg_blocked"), 1),
            "fg_made_distance": 101,
            "fg_missed_distance": 39,
            "fg_blocked_distance": 50,
        }
        assert (line.pat_missed, line.pat_blocked) == (1, 1)


@pytest.mark.parametrize("box", [(2, 2, 41), (0, 1, 0), (1, 1, 51)], ids=["ahead", "a miss", "longer"])
def test_kicks_that_the_box_contradicts_have_no_distance(box):
    game = kicked(GOOD, Kip_Oak=dict(zip(("fg_made", "fg_att", "fg_long"), box, strict=True)))

    assert {getattr(line, stat) for line in (*game.players, *game.teams) for stat in FIELD_GOAL_STATS} == {None}


def test_each_of_two_kickers_gets_his_own():
    game = kicked(
        GOOD,
        play(59, "H.Yew 22 yard field goal is GOOD, Center-C.Elm, Holder-K.Oak."),
        Kip_Oak={"fg_made": 1, "fg_att": 1, "fg_long": 41},
        Hal_Yew={"fg_made": 1, "fg_att": 1, "fg_long": 22},
    )

    assert [(line.fg_made_40_49, line.fg_made_20_29) for line in game.players] == [(1, 0), (0, 1)]


def test_a_fumble_touchdown_whose_scorer_cannot_be_told_is_the_teams_and_nobodys():
    words = "Z.Wren left end. FUMBLES (C.Fengate), RECOVERED by GB-C.Fengate. C.Fengate for 9 yards, TOUCHDOWN."

    game, lines = decoded(play(39, words, THEIRS, scoringPlay=True))

    assert game.teams[0].fumble_recovery_tds == 1
    assert [(line.fumble_recovery_tds, line.def_fumbles_forced) for line in lines.values()] == [
        *[(0, 0)] * 2,
        *[(None, None)] * 2,
    ]


@pytest.mark.parametrize(
    ("told", "forced"),
    [
        (play(9, "Z.Wren left end. FUMBLES (Ca.Fengate), ball out of bounds.", THEIRS), 1),
        (play(9, "B.Birchmere left end. FUMBLES (Ca.Fengate), ball out of bounds."), 0),
        (play(52, "H.Yew punts 40 yards. Z.Wren for 2 yards. FUMBLES (Ca.Fengate), and recovers."), 1),
        (play(9, "A.Ashdale pass INTERCEPTED by Z.Wren. FUMBLES (Ca.Fengate), and recovers."), 1),
        (play(68, "Z.Wren, TOUCHDOWN. TWO-POINT CONVERSION ATTEMPT. Z.Wren FUMBLES (Ca.Fengate).", THEIRS), 0),
    ],
    ids=["their run", "a namesake of theirs", "a punt's return", "an interception's return", "a try"],
)
def test_a_fumble_is_forced_by_the_side_without_the_ball(told, forced):
    _, lines = decoded(told)

    assert lines["Cato Fengate"].def_fumbles_forced == forced
