from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_a_seed_fixes_a_game_whose_plays_add_up_to_its_lines_and_score(seed):
    one, other = (nflverse.tables(league, league.matches) for league in (League(seed, teams=2, weeks=1) for _ in "ab"))
    (game,), plays = one.rows["schedule"], one.rows["plays"]

    assert list(one.files()) == list(other.files())
    for line in one.rows["team_stats"]:
        runs = [
            play["yards_gained"]
            for play in plays
            if (play.get("posteam"), play.get("play_type")) == (line["team"], "run")
        ]
        points = 6 * (line["rushing_tds"] + line["receiving_tds"]) + 3 * line["fg_made"] + line["pat_made"]
        assert (len(runs), sum(runs)) == (line["carries"], line["rushing_yards"])
        assert points == game["home_score" if line["team"] == game["home_team"] else "away_score"]
