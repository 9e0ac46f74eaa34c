from functools import cache

import pytest

from gridwire_nfl.standings.ranking import places_of
from gridwire_nfl.standings.records import Meeting, records_of
from gridwire_nfl.teams import conference_of, division_of, franchise
from tests.support.data import DATA, RELEASE, needs_real_data
from tests.support.excerpts import rows_of

pytestmark = needs_real_data

# nflseedR's names for the steps.
STEPS = {
    "Head-To-Head Win PCT": "head_to_head",
    "Head-To-Head Sweep": "head_to_head",
    "Division Win PCT": "division_record",
    "Common Games Win PCT": "common_games",
    "Conference Win PCT": "conference_record",
    "SOV": "strength_of_victory",
    "Division Tiebreaker": "division_rank",
}


@cache
def schedule():
    return [row for row in rows_of(RELEASE / "schedules/games.csv") if row["home_score"]]


def games(season, game_type):
    return [row for row in schedule() if (row["season"], row["game_type"]) == (str(season), game_type)]


@cache
def places(season):
    meetings = [
        Meeting(row["away_team"], row["home_team"], int(row["away_score"]), int(row["home_score"]))
        for row in games(season, "REG")
    ]
    return places_of(season, records_of(meetings))


def test_ranks_equal_nflseedrs_for_all_256_teams_and_so_do_the_steps_that_it_names():
    rows, other_steps = rows_of(DATA / "nflverse/expected/standings_2008_2015.csv"), []
    for row in rows:
        key = season, team = int(row["season"]), franchise(row["team"])
        place = next(place for code, place in places(season).items() if franchise(code) == team)
        ours = division_of(team), place.division_rank, place.conference_rank
        assert ours == (row["division"], int(row["div_rank"]), int(row["conf_rank"])), key
        for step, named in ((place.division_tiebreak, "div"), (place.conference_tiebreak, "conf")):
            if (theirs := row[f"{named}_tie_broken_by"].partition(" (")[0]) and STEPS[theirs] != step:
                other_steps.append(key)

    # Once Carolina is placed, the other two start again, and New Orleans had beaten Tampa Bay twice.
    assert (len(rows), other_steps) == (256, [(2012, "TB")])


@pytest.mark.parametrize("season", range(2002, 2026))
def test_the_seeds_give_the_real_playoff_pairings(season):
    for conference in ("AFC", "NFC"):
        seeds = {place.seed: team for team, place in places(season).items() if conference_of(team) == conference}
        alive = [seeds[seed] for seed in sorted(seeds.keys() - {None})]
        for game_type, byes in (("WC", 8 - len(alive)), ("DIV", 0), ("CON", 0)):
            played = [row for row in games(season, game_type) if conference_of(row["home_team"]) == conference]
            playing = alive[byes:]
            pairings = {(playing[at], playing[-1 - at]) for at in range(len(playing) // 2)}
            assert {(row["home_team"], row["away_team"]) for row in played} == pairings
            beaten = [row["away_team" if int(row["result"]) > 0 else "home_team"] for row in played]
            alive = [team for team in alive if team not in beaten]
