"""What the pages work out, without a browser."""

from datetime import date
from pathlib import Path

import pytest

import gridwire_core
from gridwire_core.clock import utc_now
from gridwire_gateway import phrases, reasons
from gridwire_gateway.pages.columns import PASSING
from gridwire_gateway.pages.doubts import DoubtfulGame
from gridwire_gateway.pages.links import Links
from gridwire_gateway.pages.ranking import least_to_qualify, ranked
from gridwire_gateway.pages.scores import scores_of
from gridwire_gateway.pages.standings import Picture
from gridwire_gateway.pages.weeks import Evidence, Listing, weeks_of
from gridwire_gateway.views import GameListing
from gridwire_health.rules import verdict
from gridwire_schemas.games import Game, Play


def a_game(model, week, away, home, **fields):
    slot = {"game_id": f"2025_{week:02}_{away}_{home}", "season": 2025, "week": week, "game_type": "REG"}
    sides = {"away": {"team": away}, "home": {"team": home}}
    judged = {"state": "available", "reason": None, "stale": False, "grade": None, "basis": "official"}
    return model(**slot, **sides, **judged, gameday=date(2025, 9, week), as_of=utc_now(), **fields)


def test_the_reasons_that_pages_know_are_healths_own():
    known = {value for name, value in vars(reasons).items() if name.isupper()}
    assert known - {reasons.CALLED_OFF} == set(verdict._REASONS.values())
    migrations = "".join(file.read_text() for file in Path(gridwire_core.__file__).parent.glob("db/migrations/*.sql"))
    assert f"'{reasons.CALLED_OFF}'" in migrations


@pytest.mark.parametrize(
    ("reason", "is_official", "failed", "score", "figures"),
    [
        (reasons.MISSING_PART, True, ["missing_plays: the game has no plays"], False, False),
        (reasons.FAILED_CHECK, True, ["sacks: KC suffered 9, and its opponent made 1"], False, True),
        (reasons.FAILED_CHECK, True, ["plays_score: the plays end at 20-3"], True, True),
        (reasons.SCORE_DISPUTE, True, ["missing_plays: the game has no plays"], True, True),
        (reasons.MISSING_PART, False, [], True, True),
        ("A reason that is new.", True, [], True, True),
    ],
)
def test_a_doubt_marks_only_what_it_touches(reason, is_official, failed, score, figures):
    game = DoubtfulGame.model_construct(reason=reason, is_official=is_official, has_lines=True, failed_checks=failed)
    assert (game.touches_the_score, game.touches_the_figures) == (score, figures)


def test_a_score_goes_to_the_team_whose_total_rose_and_takes_in_its_try():
    def play(away, home, **fields):
        return {"total_away_score": away, "total_home_score": home, "posteam": "GB", "scoring": True, **fields}

    rows = [
        play(0, 6, touchdown=True, description="INTERCEPTED, TOUCHDOWN."),
        play(0, 6, scoring=False, play_type="no_play", description="TWO-POINT CONVERSION ATTEMPT. PENALTY"),
        play(0, 6, scoring=False, play_type="extra_point"),
        play(0, 8, description="sacked in the end zone, SAFETY."),
        play(6, 8, touchdown=True),
        play(6, 10, play_type="extra_point", description="BLOCKED, and returned."),
    ]
    game = a_game(Game, 1, "GB", "DAL", plays=[Play(sequence=at, **row) for at, row in enumerate(rows, 1)])

    assert [(one.team, one.kind, one.away, one.home, one.conversion) for one in scores_of(game)] == [
        ("DAL", "Touchdown", 0, 6, "Extra point failed"),
        ("DAL", "Safety", 0, 8, None),
        ("GB", "Touchdown", 6, 10, "Try returned by DAL"),
    ]


def test_a_player_misses_only_the_games_of_a_team_that_he_was_with():
    games = [a_game(GameListing, week, "LV", "DEN") for week in (1, 2, 4, 5, 6)]
    games += [a_game(GameListing, week, "NYJ", "BUF") for week in range(1, 7)]
    lines = {1: {"team": "LV"}, 6: {"team": "NYJ"}}

    def listed(week, team=None, status=None):
        rostered = ["NYJ"] if week == 3 else ["LV", "NYJ"]
        return Listing(
            week=week, team=team, roster_status=status, rostered_teams=rostered, report_status=None, injury=None
        )

    def weeks(listings):
        return [(one.week, one.team, one.absence) for one in weeks_of(Evidence(lines, {}, listings, {}), games)]

    rosters = {2: listed(2, "LV", "RES"), 3: listed(3), 4: listed(4, "LV", "CUT"), 5: listed(5)}
    assert weeks(rosters) == [(1, "LV", ""), (2, "LV", "Reserve list"), (3, "LV", "Bye"), (6, "NYJ", "")]
    assert weeks({})[1] == (2, "LV", "No stats. He may not have played")


def test_a_rate_ranks_only_those_with_enough_tries_and_equal_figures_share_a_rank():
    column = next(column for column in PASSING.columns if column.key == "completion_percentage")
    lines = [{"completions": made, "attempts": tried} for made, tried in ((1, 1), (14, 28), (21, 28), (42, 56), (0, 0))]

    found = ranked(lines, column, least_to_qualify(column, games=2))

    assert [(rank, column.text(line)) for rank, line in found] == [(1, "75.0"), (1, "75.0"), (3, "50.0")]


@pytest.mark.parametrize(
    ("seeds", "byes", "pairings"), [(7, [1], [(7, 2), (6, 3), (5, 4)]), (6, [1, 2], [(6, 3), (5, 4)])]
)
def test_the_first_round_follows_the_number_of_seeds(seeds, byes, pairings):
    picture = Picture(list(range(1, seeds + 1)), [])
    assert (picture.byes, picture.pairings) == (byes, pairings)


def test_links_stay_on_this_host_and_carry_nothing_that_is_wrong():
    links = Links("//elsewhere.test/", {"season": "soon", "scoring": "half_ppr"})
    assert links.here(season=None) == "/elsewhere.test/?scoring=half_ppr"
    assert links.to("/standings") == "/standings?scoring=half_ppr"


def test_a_scoring_play_is_told_without_its_clock_jerseys_and_snapper():
    told = "(4:51) (Shotgun) 9-A.Kicker 48 yard field goal is GOOD, Center-46-B.Snapper, Holder-3-C.Holder."
    assert phrases.score_text(told) == "A.Kicker 48 yard field goal is GOOD."
