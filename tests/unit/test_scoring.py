"""Points by the presets and by a league's own rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from gridwire_schemas.games import Game, Side
from gridwire_schemas.scoring import DefenseStats, Rules, Scorer, defense_stats
from gridwire_schemas.stats import PlayerLine, Stats, TeamStats

ZEROS = dict.fromkeys(Stats.model_fields, 0)


def line(team="DAL", **stats):
    return PlayerLine(player_id="00-1", team=team, **ZEROS | stats)


def scorer(**rules):
    return Scorer(Rules.model_validate(rules))


def game(*players, dallas, giants, giants_score=17):
    return Game.model_construct(
        game_id="2025_02_NYG_DAL",
        home=Side(team="DAL", score=20, stats=TeamStats(**ZEROS | dallas)),
        away=Side(team="NYG", score=giants_score, stats=TeamStats(**ZEROS | giants)),
        players=list(players),
    )


def test_the_presets_differ_by_what_a_catch_is_worth():
    catches = line(receptions=7, receiving_yards=83, receiving_tds=1, receiving_fumbles_lost=1)

    assert [Scorer(name).player(catches).points for name in ("standard", "half_ppr", "ppr")] == [12.3, 15.8, 19.3]


def test_a_kicker_is_scored_by_distance():
    kicks = line(fg_made_20_29=1, fg_made_40_49=1, fg_made_60_=1, fg_missed=1, fg_blocked=1, pat_made=4)

    assert Scorer("standard").player(kicks).points == 3 + 4 + 5 - 1 - 1 + 4


def test_a_leagues_rules_are_laid_over_their_preset():
    bonuses = [
        {"stat": "passing_yards", "at_least": 300, "below": 400, "points": 3},
        {"stat": "passing_yards", "at_least": 400, "points": 5},
    ]
    league = scorer(preset="half_ppr", players={"weights": {"passing_tds": 6}, "bonuses": bonuses})

    scored = [league.player(line(passing_yards=yards, passing_tds=2)) for yards in (299, 300, 400)]

    assert [one.points for one in scored] == [23.96, 27, 33]
    assert scored[1].by_stat == {"passing_yards": 15, "passing_tds": 12}


def test_without_a_preset_only_what_is_given_counts():
    league = scorer(players={"weights": {"solo_tackles": 1.5, "def_tackle_assists": 0.75, "def_sacks": 4}})

    assert (
        league.player(line(def_tackles_combined=9, def_tackle_assists=4, def_sacks=0.5, rushing_tds=1)).points == 12.5
    )
    assert league.defense(DefenseStats(sacks=3, points_allowed=0)).points == 0


def test_a_stat_that_is_not_known_is_named_and_earns_no_tier_or_bonus():
    league = scorer(preset="standard", players={"bonuses": [{"stat": "fg_long", "at_least": 0, "points": 1}]})

    unsure = league.player(line(fg_made=1, fg_long=None, fg_made_40_49=None, receptions=None, pat_made=2))

    assert (unsure.points, unsure.unknown) == (2, ["fg_long", "fg_made_40_49"])
    assert league.player(line(fg_long=None)).unknown == []
    assert league.defense(DefenseStats(sacks=2)).points == 2
    assert "points_allowed" in league.defense(DefenseStats(sacks=2)).unknown


@pytest.mark.parametrize(("allowed", "points"), [(0, 10), (1, 7), (6, 7), (7, 4), (27, 0), (34, -1), (35, -4)])
def test_a_tier_includes_its_limit(allowed, points):
    assert Scorer("ppr").defense(DefenseStats(points_allowed=allowed)).points == points


def test_an_empty_list_takes_a_presets_tiers_away():
    league = scorer(preset="ppr", defenses={"tiers": {"points_allowed": []}})

    assert league.defense(DefenseStats(points_allowed=0)).points == 0


def test_a_defense_does_not_allow_the_points_that_its_offense_gives_away():
    giants = {"def_tds": 1, "def_safeties": 1, "special_teams_tds": 1, "fg_blocked": 1, "pt_blocked": 1}
    giants |= {"passing_yards": 200, "rushing_yards": 50, "sacks_suffered": 3, "sack_yards_lost": -20}

    stats = defense_stats(game(dallas={"def_sacks": 2}, giants=giants), "DAL")

    assert (stats.points_allowed, stats.opponent_score) == (9, 17)
    assert (stats.sacks, stats.blocked_kicks, stats.yards_allowed) == (3, 2, 230)


@pytest.mark.parametrize(
    ("scorers", "touchdowns"),
    [
        ([{"fumble_recovery_opp": 1}], 1),
        ([{"fumble_recovery_own": 1}], 0),
        ([{"fumble_recovery_opp": None}], None),
        ([], None),
    ],
    ids=["taken away", "the offense's own", "not known whose", "no line has it"],
)
def test_a_fumble_touchdown_is_the_defenses_only_if_it_took_the_ball_away(scorers, touchdowns):
    lines = [line(fumble_recovery_tds=1, **stats) for stats in scorers]

    assert defense_stats(game(*lines, dallas={"fumble_recovery_tds": 1}, giants={}), "DAL").defensive_tds == touchdowns


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"players": {"weights": {"passing_td": 6}}}, "'passing_td'. The nearest is passing_tds"),
        ({"players": {"weights": {"fantasy_points": 1}}}, "'fantasy_points'"),
        ({"defenses": {"weights": {"def_sacks": 1}}}, "'def_sacks'. The nearest is sacks"),
        ({"players": {"weight": {}}}, "players.weight"),
        ({"preset": "full_ppr"}, "preset"),
        ({"players": {"weights": {"receptions": "1"}}}, "players.weights.receptions"),
        ({"players": {"weights": {"receptions": True}}}, "players.weights.receptions"),
        ({"players": {"weights": {"receptions": float("nan")}}}, "players.weights.receptions"),
        ({"players": {"weights": {"receptions": 1e308}}}, "players.weights.receptions"),
        ({"players": {"bonuses": [{"stat": "carries", "at_least": 9, "below": 9, "points": 1}]}}, "below 9"),
        ({"defenses": {"tiers": {"sacks": [{"up_to": 3, "points": 1}]}}}, "each tier of sacks"),
        ({"defenses": {"tiers": {"sacks": [{"points": 1}, {"points": 2}]}}}, "each tier of sacks"),
        ({"defenses": {"tiers": {"sacks": [{"up_to": 3, "points": 1}] * 2 + [{"points": 2}]}}}, "sacks must rise"),
    ],
)
def test_a_bad_rule_is_refused_by_name(rules, named):
    with pytest.raises(ValidationError) as refusal:
        Rules.model_validate(rules)

    assert named in str(refusal.value)


STATS = st.sampled_from(list(Stats.model_fields))
LINES = st.dictionaries(STATS, st.integers(-50, 500), max_size=12)


@given(st.dictionaries(STATS, st.integers(-40, 40), max_size=30), LINES, LINES)
def test_weights_score_two_lines_as_they_score_their_sum(quarters, one, other):
    league = scorer(players={"weights": {stat: worth / 4 for stat, worth in quarters.items()}})
    both = {stat: one.get(stat, 0) + other.get(stat, 0) for stat in {*one, *other}}
    no_longs = {"fg_made": 1, "pt_att": 1}
    doubled = {"fg_made": 2, "pt_att": 2}

    apart = [league.player(line(**stats | no_longs)) for stats in (one, other)]
    together = league.player(line(**both | doubled))

    assert together.points == sum(scored.points for scored in apart) == sum(together.by_stat.values())


def test_a_position_can_have_rules_of_its_own():
    league = scorer(preset="ppr", positions={"TE": {"weights": {"receptions": 1.5}}})
    catches = [line(receptions=4, receiving_yards=10).model_copy(update={"position": at}) for at in ("TE", "WR", None)]

    assert [league.player(one).points for one in catches] == [7, 5, 5]
