"""The decoders and checks, on what the Stats API and ESPN really sent."""

from collections import Counter
from datetime import date

import pytest

from gridwire_core.identity import ProviderIdentity
from gridwire_mlb import espn
from gridwire_mlb.league import MLB
from gridwire_mlb.statsapi.feed import read_feed
from gridwire_mlb.statsapi.schedule import contested, each_once, read_schedule
from gridwire_mlb.teams import TEAMS, code_of_id, team_code
from gridwire_schemas.games import Status
from tests.mlb.support import FINALS, MLB_DATA, POLLS, box, game_of
from tests.support.data import capture, needs_real_data

pytestmark = needs_real_data


def schedule(name):
    listings, unreadable = read_schedule(capture(MLB_DATA / f"{name}.json.gz"))
    assert (unreadable, contested(listings)) == ([], set())
    return {game.state.game_id: game.state for game in each_once(listings)}


def test_every_final_passes_every_check_and_is_within_bounds():
    assert len(FINALS) == 39
    extra_innings = set()
    for path in FINALS:
        document = capture(path)
        game, feed = game_of(document), read_feed(document)
        assert (game.status, feed.left_out) == (Status.FINAL, [])
        assert (MLB.failed_checks(game, True, ()), MLB.warnings(game), MLB.divergences(game, game)) == ([], [], [])
        assert len(game.pitching) == len(box(document)["pitchers"]) + len(box(document, "home")["pitchers"])
        for part in MLB.parts:
            rows = feed.parts.rows(part)
            assert len(part.keyed(rows)) == len(rows)
            assert all(None not in vars(row).values() for row in rows), part.name
            assert all(low <= getattr(row, name) <= high for row in rows for name, (low, high) in part.bounds.items())
        assert len(feed.model_dump_json()) < 80_000
        extra_innings |= {game.game_id} if game.overtime else set()
    assert {"776222", "776339", "777242"} <= extra_innings


@pytest.mark.parametrize(("season", "statuses"), [(2024, {"final": 2429, "canceled": 1}), (2025, {"final": 2428})])
def test_a_season_gives_each_game_once(season, statuses):
    games = schedule(f"schedule/season_{season}").values()
    assert Counter(game.status for game in games) == statuses
    played = Counter(team for game in games for team in (game.away_team, game.home_team))
    assert played.keys() == TEAMS.keys()
    assert max(played.values()) == 162


@pytest.mark.parametrize(
    "name", ["schedule/season_2024", "schedule/season_2025", "schedule/postseason_2024", "other/game_changes"]
)
def test_no_two_games_are_taken_for_one(name):
    games = schedule(name).values()
    assert len({ProviderIdentity.of(game).outing for game in games}) == len(games) > 40


def test_a_resumed_game_keeps_its_day_and_starts_again():
    game = schedule("schedule/season_2024")["746942"]
    assert (game.gameday, game.kickoff.date()) == (date(2024, 6, 26), date(2024, 8, 26))


def test_a_tie_is_a_final():
    (game,) = schedule("schedule/tied").values()
    assert (game.status, game.away_score, game.home_score) == (Status.FINAL, 1, 1)


def test_the_polls_show_no_score_before_a_start_and_no_final_before_the_scorer_signs():
    seen = {}
    for path in POLLS:
        for state in schedule(f"schedule_polls/{path.name.removesuffix('.json.gz')}").values():
            seen[state.status_token.split()[0]] = (state.status, state.away_score is not None)
    assert seen == {
        **dict.fromkeys(("S", "P", "PW", "PI"), (Status.SCHEDULED, False)),
        **dict.fromkeys(("I", "MJ", "O"), (Status.IN_PROGRESS, True)),
        "II": (Status.DELAYED, True),
        "DI": (Status.POSTPONED, False),
        "F": (Status.FINAL, True),
    }


def test_live_feeds_give_the_situation_and_only_finished_turns():
    game = game_of(capture(MLB_DATA / "feed_live/715730_inning5.json.gz"), "live")
    now = game.situation
    assert (now.period, now.half, now.outs, now.balls, now.strikes, now.on_third) == (5, "bottom", 2, 3, 2, True)
    assert (len(game.plays), game.home.periods[-1]) == (46, 5)
    assert [one.key for one in MLB.happenings(game)] == ["kickoff", *(f"period_end:{n}" for n in range(1, 5))]
    earlier, later = (game_of(capture(path), "live") for path in sorted(MLB_DATA.glob("feed_live/746139*")))
    assert MLB.divergences(earlier, later) == []
    assert MLB.happenings(game_of(capture(MLB_DATA / "feed_live/662573_scheduled.json.gz"), "schedule")) == []


@pytest.mark.parametrize("day", [date(2024, 10, 25), date(2025, 9, 2), date(2025, 9, 27), date(2025, 9, 28)])
def test_espn_is_matched_to_every_game_of_a_day_and_agrees(day):
    games = schedule("schedule/postseason_2024" if day.year == 2024 else "schedule/season_2025")
    todays = [game for game in games.values() if game.gameday == day]
    witnessed = espn.witnessed(capture(MLB_DATA / f"espn/scoreboard_{day:%Y%m%d}.json.gz"), day, todays)
    assert {one.game_id for one in witnessed} == {game.game_id for game in todays} != set()
    for one in witnessed:
        ours = games[one.game_id]
        assert one.status is not Status.UNKNOWN
        assert one.status is not Status.FINAL or (one.away_score, one.home_score) == (ours.away_score, ours.home_score)


def test_the_teams_are_the_leagues_own():
    for team in capture(MLB_DATA / "other/teams_2024.json.gz")["teams"]:
        code = code_of_id(team["id"])
        assert team_code(team["abbreviation"]) == team_code(team["name"]) == code
        league, _, division = team["division"]["name"].split()
        assert (TEAMS[code].league, TEAMS[code].division) == (f"{league[0]}L", division)
