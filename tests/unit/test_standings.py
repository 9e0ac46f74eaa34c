import random

import pytest

from gridwire_nfl.standings.ranking import places_of
from gridwire_nfl.standings.records import Meeting, records_of, win_share
from gridwire_nfl.teams import TEAMS, conference_of, division_of


def places(*results, season=2025):
    """Each result is `WINNER LOSER`, by 20-10, or has its own scores and touchdowns after the teams."""
    meetings = []
    for result in results:
        winner, loser, *figures = result.split()
        meetings.append(Meeting(winner, loser, *(map(int, figures) if figures else (20, 10))))
    return places_of(season, records_of(meetings))


def in_division(found, *teams):
    return [(found[team].division_rank, found[team].division_tiebreak) for team in teams]


def test_two_who_are_left_of_three_start_again_from_head_to_head():
    # All are 1-1 among themselves. The Bills' loss to the Jets drops them, and the Patriots have beaten the Dolphins.
    circle = ("BUF NE", "NE MIA", "MIA BUF")
    found = places(*circle, "NYJ BUF", "BUF DAL", "NE NYJ", "DAL NE", "MIA NYJ", "DAL MIA")

    assert in_division(found, "NE", "MIA", "BUF") == [(1, "head_to_head"), (2, "head_to_head"), (3, "head_to_head")]


def test_a_division_winner_is_seeded_above_a_wild_card_with_a_better_record():
    found = places("BUF DAL", "BUF GB", "MIA DAL", "GB KC")

    assert [found[team].seed for team in ("BUF", "KC", "MIA")] == [1, 2, 3]


@pytest.mark.parametrize(
    ("touchdowns", "placed"),
    [
        (("2 1", "1 1"), [(1, "net_touchdowns"), (2, "net_touchdowns")]),
        (("1 1", "2 1"), [(2, "net_touchdowns"), (1, "net_touchdowns")]),
    ],
)
def test_touchdowns_are_the_last_step(touchdowns, placed):
    found = places(f"BUF DAL 20 10 {touchdowns[0]}", f"MIA GB 20 10 {touchdowns[1]}")

    assert in_division(found, "BUF", "MIA") == placed


@pytest.mark.parametrize("touchdowns", ["2 1", ""], ids=["equal", "unknown"])
def test_where_the_steps_run_out_that_is_said_and_nobody_is_seeded(touchdowns):
    found = places("BUF DAL 20 10 2 1", f"MIA GB 20 10 {touchdowns}")

    assert [(found[team].division_tiebreak, found[team].seed) for team in ("BUF", "MIA")] == [("unresolved", None)] * 2


def test_seasons_before_todays_divisions_have_no_places():
    assert places("BUF DAL", season=2001) == {}


@pytest.mark.parametrize("seed", range(12))
def test_any_season_gives_each_rank_once_follows_the_records_and_ignores_the_order_of_games(seed):
    draw, teams, meetings = random.Random(seed), sorted(TEAMS), []
    for _ in range(1 + seed):
        draw.shuffle(teams)
        meetings += [Meeting(*teams[at : at + 2], draw.randrange(4), draw.randrange(4)) for at in range(0, 32, 2)]
    records = records_of(meetings)

    found = places_of(2025, records)

    assert found == places_of(2025, records_of(reversed(meetings)))
    for conference in ("AFC", "NFC"):
        ranked = sorted((t for t in teams if conference_of(t) == conference), key=lambda t: found[t].conference_rank)
        assert [found[team].conference_rank for team in ranked] == list(range(1, 17))
        assert [found[team].seed for team in ranked] in ([*range(1, 8), *[None] * 9], [None] * 16)
        assert [found[team].division_rank for team in ranked[:4]] == [1] * 4
        for group in (ranked[:4], ranked[4:]):
            shares = [win_share(records[team]) for team in group]
            assert shares == sorted(shares, reverse=True)
        for division in set(map(division_of, ranked)):
            assert [found[team].division_rank for team in ranked if division_of(team) == division] == [1, 2, 3, 4]
