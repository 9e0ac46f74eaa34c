"""What the schedule's rows give, what they leave unknown, and what health learns of the malformed ones."""

import pytest

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_nfl.teams import FRANCHISES, TEAMS, franchise, schedule_code
from tests.support.assembly import sender

FIELDS = {"gametime": "kickoff", "location": "neutral_site", "espn": "espn_id"} | {
    name: name for name in ("stadium", "overtime", "spread_line", "total_line", "home_moneyline", "away_moneyline")
}


@pytest.fixture
def rows(tables):
    """The first is played, and the last is not."""
    for row in tables.rows["schedule"]:
        row.update(stadium=f"{row['home_team']} Field", home_moneyline=-120, away_moneyline=100)
    return tables.rows["schedule"]


@pytest.fixture
def send(tables, tmp_path):
    return sender(tables, tmp_path)


def unknown(sent, *rows):
    return [sent.units[row["game_id"]].schedule.unknown for row in rows]


@pytest.mark.parametrize("column", FIELDS)
def test_a_renamed_column_is_unknown(rows, send, column):
    for row in rows:
        row["renamed"] = row.pop(column)

    assert unknown(send(), rows[0], rows[-1]) == [[FIELDS[column]], [] if column == "overtime" else [FIELDS[column]]]


@pytest.mark.parametrize("value", [None, "?\0"])
def test_a_played_games_blank_or_unreadable_values_are_unknown(rows, send, value):
    rows[0].update(dict.fromkeys(FIELDS, value))

    first, second = unknown(send(), *rows[:2])

    assert (set(first), second) == (set(FIELDS.values()), [])


def test_an_unplayed_games_blank_line_was_withdrawn_unless_no_game_has_one(rows, send):
    rows[-1].update(spread_line=None, total_line="off")
    for row in rows:
        row["home_moneyline"] = None

    game = send().units[rows[-1]["game_id"]].schedule

    assert (game.spread_line, game.unknown) == (None, ["total_line", "home_moneyline"])


def test_a_column_of_nonsense_is_unknown_and_named_and_costs_no_game(rows, send):
    for row in rows:
        row["gametime"] = "evening"

    sent = send()

    assert unknown(sent, *rows) == [["kickoff"]] * len(rows)
    assert "gametime is 'evening'" in sent.unreadable["games.csv/gametime"]


@pytest.mark.parametrize(("stadium", "given"), [("{home_team} Field", None), ("Wembley", "Wembley")])
def test_a_neutral_site_is_not_the_home_teams_stadium(rows, send, stadium, given):
    row = next(row for row in rows if sum(other["home_team"] == row["home_team"] for other in rows) > 1)
    row.update(location="Neutral", stadium=stadium.format(**row))

    game = send().units[row["game_id"]].schedule

    assert (game.neutral_site, game.stadium, game.unknown) == (True, given, [])


@pytest.mark.parametrize(
    "change",
    [
        {"home_team": "SEA"},
        {"away_team": None},
        {"week": 2},
        {"season": 2024},
        {"game_type": "WC"},
        {"game_type": "preseason"},
        {"gameday": "someday"},
        {"home_score": 999},
    ],
    ids=str,
)
def test_a_malformed_row_is_named_and_health_learns_of_the_game_that_its_id_names(rows, send, change):
    clean, game_id = send(), rows[0]["game_id"]
    rows[0].update(change)

    sent = send()

    assert (list(sent.unreadable), set(clean.units) - set(sent.units)) == ([game_id], {game_id})
    assert {name: (game.matchup, game.week) for name, game in sent.sightings.items()} == {
        name: (game.matchup, game.week) for name, game in clean.sightings.items()
    }


def test_two_rows_that_differ_under_one_id_give_no_unit_and_one_sighting(rows, send):
    rows.append(rows[0] | {"home_score": "?"})

    sent = send()

    assert (list(sent.unreadable), len(sent.sightings)) == ([rows[0]["game_id"]], len(rows) - 1)
    assert rows[0]["game_id"] not in sent.units


@pytest.mark.parametrize(("code", "alias"), [("ARI", "AZ"), ("GB", "gnb"), ("LA", "STL")])
@pytest.mark.parametrize("datasets", [("schedule",), ("player_stats", "team_stats", "plays"), ("teams", "players")])
def test_an_alias_in_any_file_is_the_same_team(tmp_path, code, alias, datasets):
    league = League(season=2025, teams=18, weeks=1)
    tables = nflverse.tables(league, [match for match in league.matches if code in match.game_id.split("_")])
    send = sender(tables, tmp_path)
    clean = send()
    # The registers are of no season, and there STL is a team of its own time.
    alias = "LAR" if alias == "STL" and "teams" in datasets else alias
    for row in (row for dataset in datasets for row in tables.rows[dataset]):
        for column, value in row.items():
            if "team" in column and value == code:
                row[column] = alias
        if "game_id" in row:
            row["game_id"] = "_".join(alias if part == code else part for part in row["game_id"].split("_"))

    assert send() == clean


def test_every_alias_leads_to_one_of_the_teams_and_is_none_of_them():
    assert (len(TEAMS), set(FRANCHISES.values()) - TEAMS, TEAMS & set(FRANCHISES)) == (32, set(), set())
    assert [franchise(code) for code in ("AZ", "BLT", "CLV", "HST", "SDG")] == ["ARI", "BAL", "CLE", "HOU", "LAC"]
    assert [schedule_code("LVR", season) for season in (2019, 2020)] == ["OAK", "LV"]
