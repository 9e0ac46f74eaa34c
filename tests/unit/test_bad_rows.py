"""A bad row costs that row, and is named."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridwire_local.simulator import nflverse
from tests.support.assembly import sender, sent_from

PARTS = {"player_stats": "players", "team_stats": "teams", "plays": "plays"}


@pytest.fixture
def tables(league):
    return nflverse.tables(league, league.week(1) + league.week(2))


@pytest.fixture
def send(tables, tmp_path):
    return sender(tables, tmp_path)


@pytest.fixture
def game_id(league):
    return league.week(1)[0].game_id


@pytest.mark.parametrize(
    ("dataset", "change", "named"),
    [
        ("player_stats", {"passing_yards": "many"}, "passing_yards is 'many', not a whole number (player_id "),
        ("player_stats", {"player_id": None}, "player_id is blank (name "),
        ("player_stats", {"player_id": "0" * 5000}, "player_id is '0000"),
        ("player_stats", {"player_display_name": "a\0b"}, "player_display_name is 'a?b'"),
        ("player_stats", {"team": None}, "team is blank"),
        ("player_stats", {"team": "SEA"}, "team is 'SEA', which does not play"),
        ("player_stats", {"week": 2}, "week is '2'"),
        ("player_stats", {"season": 2024}, "season is '2024'"),
        ("player_stats", {"season_type": "POST"}, "season_type is 'POST'"),
        ("player_stats", {"opponent_team": "SEA"}, "opponent_team is 'SEA'"),
        ("player_stats", {"def_tackles_solo": 30_000, "def_tackle_assists": 30_000}, "tackles add up to 60000"),
        ("team_stats", {"team": None}, "team is blank"),
        ("team_stats", {"carries": 1.5}, "carries is '1.5', not a whole number (team "),
        ("plays", {"desc": "a\0b"}, "desc is 'a?b'"),
        ("plays", {"desc": "x" * 1_100_000}, "desc is 'xxxx"),
        ("plays", {"play_id": None}, "play_id is blank"),
        ("plays", {"week": 3}, "week is '3'"),
        ("plays", {"defteam": "SEA"}, "defteam is 'SEA'"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_row_is_left_out_and_named(tables, send, game_id, dataset, change, named):
    clean, part = send(), PARTS[dataset]
    tables.of(dataset, game_id)[1].update(change)

    sent = send()

    unit, whole = sent.units.pop(game_id), clean.units.pop(game_id)
    assert [(entry.part, named in entry.detail) for entry in unit.left_out] == [(part, True)]
    assert {p: len(getattr(whole, p)) - len(getattr(unit, p)) for p in PARTS.values()} == {
        p: p == part for p in PARTS.values()
    }
    assert (unit.defect, sent.units, sent.unreadable) == (None, clean.units, {})


def test_the_first_of_a_repeated_play_is_kept(tables, send, game_id):
    plays, play = send().units[game_id].plays, tables.of("plays", game_id)[5]
    tables.rows["plays"].append(play | {"desc": "again"})

    sent = send()

    assert sent.units[game_id].plays == plays
    assert sent.left_out == {
        game_id: [f"play_by_play_2025.csv.gz: an earlier row has this play_id (play_id {play['play_id']})"]
    }


@pytest.mark.parametrize(("dataset", "key"), [("player_stats", "player_id"), ("team_stats", "team")])
def test_two_equal_lines_are_both_left_out(tables, send, game_id, dataset, key):
    line = tables.of(dataset, game_id)[0]
    tables.rows[dataset].append(dict(line))

    unit = send().units[game_id]

    assert line[key] not in [getattr(kept, key) for kept in getattr(unit, PARTS[dataset])]
    assert [line[key] in entry.detail for entry in unit.left_out] == [True, True]


def test_only_one_nameless_row_a_week_is_taken_for_the_pooled_one(tables, send, league):
    first, second = (match.game_id for match in league.week(1))
    clean, nameless = send(), dict.fromkeys(("player_id", "player_display_name", "position"))
    tables.rows["player_stats"].append(tables.of("player_stats", first)[0] | nameless | {"penalties": 9})
    assert send() == clean

    tables.of("player_stats", second)[0].update(nameless)

    assert list(send().left_out) == [second]


def test_twenty_entries_cover_every_part_and_count_the_rest(tables, send, game_id):
    for play in tables.of("plays", game_id)[:50]:
        play["qtr"] = "?"
    tables.of("team_stats", game_id)[0]["carries"] = "?"

    entries = send().units[game_id].left_out

    assert (len(entries), entries[-1].detail) == (20, "and 32 more rows")
    assert {entry.part for entry in entries} == {"teams", "plays"}


def test_a_part_too_large_for_its_unit_costs_that_part_alone(tables, send, game_id):
    play = tables.of("plays", game_id)[0]
    tables.rows["plays"] += [play | {"play_id": 10_000 + number, "desc": "x" * 1900} for number in range(600)]

    unit = send().units[game_id]

    assert (len(unit.teams), unit.plays, unit.drives) == (2, [], [])
    assert [(entry.part, "the limit is 600,000" in entry.detail) for entry in unit.left_out] == [("plays", True)]


@pytest.mark.parametrize("dataset", PARTS)
@pytest.mark.parametrize("wrong_id", [None, "nonsense", "2025_01_XX_YY"])
def test_a_row_that_names_no_game_finds_it_by_week_and_team(tables, send, game_id, dataset, wrong_id):
    clean, rows = send(), tables.of(dataset, game_id)
    rows[0]["game_id"] = rows[-1]["game_id"] = wrong_id

    assert send() == clean


def test_plays_with_the_sides_swapped_are_not_given_to_the_game(tables, send, league, game_id):
    away, home = league.week(1)[0].away.code, league.week(1)[0].home.code
    for play in tables.of("plays", game_id):
        play.update(game_id=f"2025_01_{home}_{away}", home_team=away)

    unit = send().units[game_id]

    assert (unit.plays, f"home_team is '{away}'" in unit.left_out[0].detail) == ([], True)


def test_a_line_under_another_games_id_is_named_by_both_games(tables, send, league):
    first, second = (match.game_id for match in league.week(1))
    tables.of("player_stats", first)[-1]["game_id"] = second

    assert set(send().left_out) == {first, second}


@pytest.mark.parametrize("dataset", PARTS)
@pytest.mark.parametrize("week", [None, 9, 99])
def test_a_row_that_nothing_places_is_named_by_the_run(tables, send, dataset, week):
    clean = send()
    tables.rows[dataset].append(tables.rows[dataset][0] | {"game_id": None, "week": week})

    sent = send()

    assert sent.units == clean.units
    assert ["the schedule has no one game" in reason for reason in sent.unreadable.values()] == [True]


def test_stats_ahead_of_the_schedule_are_silent(tables, send, league):
    tables.rows["schedule"] = nflverse.tables(league, league.week(1)).rows["schedule"]
    tables.rows["team_stats"].append(tables.rows["team_stats"][0] | {"game_id": "2025_19_GB_DAL", "week": 19})
    tables.rows["player_stats"][-1]["carries"] = "?"

    sent = send()

    assert (sent.failure, sent.left_out, sent.unreadable) == (None, {}, {})


def test_a_bad_row_of_the_register_is_left_out_and_named(tables, send):
    player = tables.rows["players"][0]
    player["display_name"] = "a\0b"

    sent = send()

    kept = [p.player_id for name, unit in sent.units.items() if "register" in name for p in unit.players]
    assert sorted(kept) == sorted(row["gsis_id"] for row in tables.rows["players"][1:])
    assert [player["gsis_id"] in reason for reason in sent.unreadable.values()] == [True]


CELLS = st.sampled_from([None, "\0", "-32768", "32767", "1e308", "1e999", "1.5", "KC", "x" * 3000]) | st.text(
    max_size=8
)


@given(data=st.data())
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_whatever_a_cell_holds_its_row_is_sent_or_named(league, tmp_path_factory, data):
    tables = nflverse.tables(league, league.week(1))
    for dataset in PARTS:
        row = data.draw(st.sampled_from(tables.rows[dataset]))
        row[data.draw(st.sampled_from(list(row)[:40]))] = data.draw(CELLS)

    sent = sent_from(tables.save(tmp_path_factory.mktemp("cells")))

    units = [sent.units[match.game_id] for match in league.week(1)]
    for dataset, part in PARTS.items():
        lost = len(tables.rows[dataset]) - sum(len(getattr(unit, part)) for unit in units)
        assert bool(lost) == any(entry.part == part for unit in units for entry in unit.left_out)
        assert lost <= 1 or part == "teams"
