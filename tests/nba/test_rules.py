"""The checks, the handover, the moments and the parsers."""

import asyncio
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_local.simulator import nba
from gridwire_local.simulator.nba.espn import summary
from gridwire_nba.league import NBA
from gridwire_nba.sportsdataverse.schedule import quarters_in
from gridwire_nba.status import parse_status
from gridwire_nba.teams import TEAMS, provider_code, team_code
from gridwire_schemas.games import Status
from tests.nba.support import failed, live, official, sent_by


@pytest.fixture(scope="module")
def unit(tmp_path_factory):
    """The result of `match`."""
    league = nba.League()
    folder = nba.tables(league, league.day(1)).save(tmp_path_factory.mktemp("nba"))
    return asyncio.run(sent_by("games", nba_folder=folder)).units[league.day(1)[0].game_id]


def raised(unit, part, at=0, **by):
    rows = list(getattr(unit, part))
    rows[at] = rows[at].model_copy(update={stat: n and getattr(rows[at], stat) + n for stat, n in by.items()})
    return unit.model_copy(update={part: rows})


def scheduled(unit, **fields):
    return unit.model_copy(update={"schedule": unit.schedule.model_copy(update=fields)})


@pytest.mark.parametrize(
    ("part", "by", "codes"),
    [
        ("players", {"points": 2}, {"points", "line"}),
        ("players", {"points": None}, {"points"}),
        ("players", {"points": 2, "field_goals_made": 1}, {"points", "team_totals"}),
        ("players", {"assists": 3}, {"team_totals"}),
        ("players", {"rebounds": 1}, {"line"}),
        ("players", {"minutes": 12}, {"minutes"}),
        ("players", {"minutes": 25}, {"minutes"}),
        ("players", {"did_not_play": True}, {"line"}),
        ("teams", {"free_throws_made": -1}, {"points", "team_totals"}),
        ("teams", {"free_throws_made": None}, {"team_totals"}),
        ("teams", {"field_goals_attempted": -70}, {"line", "team_totals"}),
        ("teams", {"total_rebounds": -3}, {"team_totals"}),
        ("teams", {"total_rebounds": 40}, {"team_totals"}),
    ],
)
def test_parts_that_contradict_each_other_fail_a_check(unit, part, by, codes):
    assert failed(raised(unit, part, **by)) == codes


@pytest.mark.parametrize("by", [{"assists": 1}, {"total_rebounds": 9}])
def test_a_slight_difference_is_only_a_warning(unit, by):
    changed = raised(unit, "teams", **by)
    assert (failed(changed), [check.code for check in NBA.warnings(official(changed))]) == (set(), ["team_totals"])


def test_missing_parts_are_named_as_such(unit):
    assert failed(unit.model_copy(update={"players": []})) == {"missing_lines"}
    assert failed(unit.model_copy(update={"teams": unit.teams[:1]})) == {"missing_team_line"}


def test_a_tie_fails(unit):
    row = unit.schedule
    wrong = scheduled(unit, home_score=row.away_score)
    assert "a game cannot end in a tie" in [check.detail for check in NBA.failed_checks(official(wrong), False, [])]


def test_an_overtime_that_the_minutes_deny_fails(unit):
    assert failed(scheduled(unit, overtime=True, away_periods=[], home_periods=[])) == {"minutes"}


def test_quarters_that_miss_the_score_are_dropped_and_hold_nothing_back(unit):
    wrong = scheduled(unit, home_periods=[1, 2, 3, 4])
    game, said = NBA.with_figures(official(unit), wrong.schedule, None)
    assert (game.home.periods, game.away.periods, len(said), failed(wrong)) == ([], [], 1, set())


def test_the_handover_allows_corrections_and_finds_another_box(unit, match):
    final = live(summary(match, match.length))
    assert (final.players, NBA.divergences(final, official(unit))) == (unit.players, [])
    one_basket = raised(raised(unit, "players", 0, points=2), "players", 1, points=-2)
    assert NBA.divergences(final, official(one_basket)) == []
    assert [check.code for check in NBA.divergences(final, official(raised(unit, "players", points=9)))] == ["scorers"]
    for at in range(7):
        unit = raised(unit, "players", at, assists=1)
    assert [check.code for check in NBA.divergences(final, official(unit))] == ["lines"]
    assert NBA.divergences(live(summary(match, 20)), official(unit)) == []


@pytest.mark.parametrize("overtimes", [0, 2])
def test_what_has_happened_only_grows_and_never_changes(match, overtimes):
    match.overtimes = overtimes
    assert NBA.happenings(live(summary(match, None))) == []
    told = []
    for minute in range(match.length + 1):
        found = NBA.happenings(live(summary(match, minute)))
        assert found[: len(told)] == told
        told = found
    assert [one.kind for one in told] == ["kickoff", *["period_end"] * (3 + overtimes), "final"]
    assert (told[2].text.startswith("Halftime"), told[2].home_score) == (True, match.score(match.home, 24))


def test_the_official_game_tells_what_the_live_one_did(unit, match):
    assert NBA.happenings(official(unit)) == NBA.happenings(live(summary(match, match.length)))


def test_only_the_providers_word_ends_a_quarter(match):
    told = summary(match, 12)
    assert len(NBA.happenings(live(told))) == 2
    told["header"]["competitions"][0]["status"]["type"]["name"] = "STATUS_IN_PROGRESS"
    assert len(NBA.happenings(live(told))) == 1


def test_a_delay_before_the_start_is_no_start(match):
    told = summary(match, None)
    told["header"]["competitions"][0]["status"]["type"]["name"] = "STATUS_DELAYED"
    assert NBA.period_of(live(told)) == 0


def test_a_game_settles_after_three_whole_days(unit):
    assert (str(unit.schedule.gameday), NBA.settles_at(unit.schedule)) == (
        "2025-11-03",
        datetime(2025, 11, 7, 5, tzinfo=UTC),
    )
    assert [NBA.season_at(datetime(2025, month, 15, tzinfo=UTC)) for month in (6, 9, 10)] == [2025, 2025, 2026]


_TOKENS = st.sampled_from(["STATUS_FINAL", "FINAL", "status_final", "STATUS_FINAL ", "STATUS_FINAL_OVERTIME"])


@given(_TOKENS | st.text() | st.none() | st.integers(), st.sampled_from([True, False, None, 1, "true"]))
def test_one_token_with_its_flag_is_final_and_nothing_else(token, completed):
    assert (parse_status(token, completed) is Status.FINAL) == (token == "STATUS_FINAL" and completed is True)


@given(st.lists(st.integers(0, 99), min_size=1, max_size=10))
def test_quarters_are_read_however_they_are_written(points):
    objects = [{"displayValue": str(one), "period": 1, "value": float(one)} for one in points]
    for written in (str(objects), str(objects).replace("'", '"'), "|".join(map(str, points))):
        assert quarters_in(written) == points
    assert quarters_in(str([*objects, {"value": None}])) == []


@given(st.integers(31, 10**9), st.sampled_from([*TEAMS, "GSW", "", "é", "a very long name"]) | st.text())
def test_a_guest_never_takes_a_teams_code(espn_id, abbreviation):
    assert provider_code(str(espn_id), abbreviation) not in TEAMS


def test_teams_are_found_as_people_type_them():
    typed = {"gsw": "GS", " uta ": "UTAH", "Trail Blazers": "POR", "76ers": "PHI", "new york knicks": "NY", "LA": None}
    assert {text: team_code(text) for text in typed} == typed
    assert [team_code(team.name) for team in TEAMS.values()] == list(TEAMS)
