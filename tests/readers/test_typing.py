"""Requests as people type them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_gateway.codes import game_ids, team_codes
from gridwire_gateway.names import Match, closeness, words_of
from gridwire_local.simulator import nflverse
from tests.support.data import RELEASE, needs_real_data

WORDS = st.lists(st.text("abcdefgh", min_size=1, max_size=6), min_size=1, max_size=4)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Audric Estime", "Audric Estimé"),
        ("AUDRIC ESTIMÉ", "Audric Estime"),
        ("Mahomes, Patrick", "Patrick Mahomes"),
        ("Beckham Jr., Odell", "Odell Beckham Jr."),
        ("Odell Beckham, Jr", "Odell Beckham Jr."),
        ("odell beckham", "Odell Beckham Jr."),
        ("amonra st brown", "Amon-Ra St. Brown"),
        ("Moore, D.J.", "DJ Moore"),
        ("aj brown", "A.J. Brown"),
        ("Ja\u2019Marr Chase", "Ja'Marr Chase"),
    ],
)
def test_a_name_is_the_same_however_it_is_written(typed, name):
    assert closeness(words_of(typed), words_of(name)) == Match.WHOLE_NAME


def test_closer_matches_come_first_and_every_word_must_match():
    names = ["Al Ross Jr.", "Al Bo Ross Jr.", "Alan Rossi Jr.", "Hal Cross Jr.", "Al Ross", "Alan Ross"]

    found = [closeness(words_of("al ross jr"), words_of(name)) for name in names]

    assert found == sorted(set(found))
    assert closeness(words_of("al ross jr"), words_of("Al Moss Jr.")) is None


@given(WORDS, st.randoms(), st.sampled_from([" ", "-", ". ", ", "]), st.sampled_from(["", " II", " Jr."]))
def test_a_names_own_words_find_it_in_any_order_with_any_punctuation(words, random, between, suffix):
    typed = between.join(random.sample(words, len(words))).upper() + suffix

    assert closeness(words_of(typed), words_of(" ".join(words))) == (len(Match) if suffix else Match.WHOLE_NAME)


def test_codes_mean_their_franchise_and_an_id_means_the_codes_of_its_season():
    assert {"LA", "LAR", "STL"} <= set(team_codes("lar"))
    assert "LAC" not in team_codes("la")
    assert game_ids("2019_1_den_lv") == ["2019_01_DEN_LV", "2019_01_DEN_OAK"]
    assert (game_ids("2025_04_GB_DAL"), game_ids("2025_04_GB_DAL\n")) == (["2025_04_GB_DAL"], [])


@needs_real_data
async def test_real_teams_games_and_players_are_found_as_typed(running):
    await running.refresh(seasons="2019,2025", nflverse_folder=RELEASE, plays="disabled")

    async def items(route, **parameters):
        page = await running.get(f"/v1/{route}", **parameters)
        assert page["warnings"] == []
        return page["items"]

    codes = [
        ("LAR", "LA", 2025),
        ("AZ", "ARI", 2025),
        ("lar", "LA", 2019),
        ("WSH", "WAS", 2025),
        ("LV", "OAK", 2019),
        ("OAK", "LV", 2025),
    ]
    for typed, stored, season in codes:
        games = await items("games", team=typed, season=season)
        assert len(games) >= 16
        assert all(stored in (game["home"]["team"], game["away"]["team"]) for game in games)
        assert stored in (await items("totals", team=typed, season=season))[0]["teams"]
        assert {report["team"] for report in await items("injuries", team=typed, season=season)} == {stored}
    assert [player["name"] for player in await items("players", team="lar", q="stafford")][:1] == ["Matthew Stafford"]
    assert await items("players", team="lar") == await items("players", team="LA") != []
    assert (await running.game("2019_01_den_lv"))["game_id"] == "2019_01_DEN_OAK"
    assert await items("games/2025_03_lar_phi/lines") == await items("games/2025_03_LA_PHI/lines") != []
    assert (await running.http.get("/games/2025_03_lar_phi")).status_code == 200

    for typed, player_id in {
        "Audric Estime": "00-0039373",
        "Patrick Mahomes II": "00-0033873",
        "Mahomes, Patrick": "00-0033873",
        "Kenny Gainwell": "00-0036919",
        "Kenneth Gainwell": "00-0036919",
        "smith njigba": "00-0038543",
        "jackson": "00-0034796",
    }.items():
        assert (await items("players", q=typed))[0]["player_id"] == player_id, typed
    page = (await running.http.get("/players", params={"q": "jackson"})).text
    assert page.partition('href="/players/')[2].startswith("00-0034796")


async def test_a_search_pages_without_gap_or_repeat_and_follows_the_register(running, league):
    tables = nflverse.tables(league, league.matches)
    await running.release(tables)
    whole, paged, cursor = (await running.get("/v1/players", q="e", limit=1000))["items"], [], ""
    while cursor is not None:
        page = await running.get("/v1/players", q="e", limit=7, cursor=cursor)
        paged, cursor = paged + page["items"], page["next"]
    assert (len(whole) > 14, paged) == (True, whole)

    renamed = tables.rows["players"][0]
    in_the_stats, renamed["display_name"] = renamed["display_name"], "Zoë Quux"
    await running.release(tables)

    for typed in ("zoe quux", in_the_stats):
        assert "Zoë Quux" in [player["name"] for player in (await running.get("/v1/players", q=typed))["items"]]


async def test_whatever_a_list_ignores_or_cannot_find_is_said(season):
    for target, named in {
        "totals?week=2": "'week' is not a parameter",
        "totals?team=GB&team=KC": "'team' was given 2 times",
        "totals?team=XYZ": "no team 'XYZ'",
        "totals?position=zz": "position 'ZZ'",
        "totals?player_id=nobody": "no player 'nobody'",
        "totals?season=2001": "2001 is not loaded",
        "standings?season=2001": "2001 is not loaded",
        "games?week=29": "week 29",
        "games?team=XYZ": "no team 'XYZ'",
        "injuries?season=2001": "2001 is not loaded",
        "players?q=a&team=XYZ": "no team 'XYZ'",
        "players?q=...": "'q' has no word",
        "players/99-0000100/games?season=2001": "2001 is not loaded",
        "teams?season=2025": "'season' is not a parameter",
        "changes?since=1": "'since' is not a parameter",
    }.items():
        response = await season.http.get(f"/v1/{target}")
        (warning,) = response.json()["warnings"]
        assert (named in warning, json.loads(response.headers["gridwire-warnings"])) == (True, [warning]), target
    for target in ("totals?season_type=POST&team=gb&format=json&limit=5", "changes?topic=games&topic=verdicts"):
        response = await season.http.get(f"/v1/{target}")
        assert (response.json()["warnings"], "gridwire-warnings" in response.headers) == ([], False), target


async def test_csv_and_single_objects_warn_in_a_header_where_outside_text_stays_text(season, league):
    odd = 'é"\r\nSet-Cookie: a\x00\x7f'
    for path in ("teams", f"games/{league.week(1)[0].game_id}", "players/99-0000100", "health"):
        headers = {"Accept": "text/csv"}
        plain = await season.http.get(f"/v1/{path}", headers=headers)
        warned = await season.http.get(f"/v1/{path}", params={odd: 1}, headers=headers)

        assert (warned.status_code, warned.text, "set-cookie" in warned.headers) == (200, plain.text, False)
        assert odd in json.loads(warned.headers["gridwire-warnings"])[0]
    flooded = await season.http.get("/v1/teams", params={f"{n}{'🏈' * 50}": 1 for n in range(50)})
    assert len(flooded.headers["gridwire-warnings"]) < 3000
    assert flooded.json()["warnings"][-1].endswith("44.")
