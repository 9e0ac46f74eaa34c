"""The moments of real games, against nflverse's plays."""

from collections import Counter
from datetime import timedelta
from functools import cache

import polars as pl

from gridwire_local.simulator.cutback import Rewinder
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.happenings import happenings
from gridwire_nfl.parts import Parts
from gridwire_publisher.rules.moments import Told, of_live_game, of_result
from tests.support.assembly import sent_from
from tests.support.data import ESPN, RELEASE, capture, day, needs_real_data
from tests.support.moments import live_game

pytestmark = needs_real_data


@cache
def finals():
    bodies = [capture(path) for path in sorted(ESPN.glob("summary/final/**/*.json.gz"))]
    return {decode_summary(body).state.game_id: body for body in bodies}


@cache
def plays():
    return pl.read_csv(RELEASE / "pbp/play_by_play_2025.csv.gz", infer_schema=False)


@cache
def official_games():
    units, games = sent_from(RELEASE).units, {}
    for game_id in plays()["game_id"].unique():
        final = live_game(finals()[game_id]).model_copy(update={"basis": "official", "situation": None})
        games[game_id] = Parts.of(units[game_id]).added_to(final)
    return games


def test_every_score_of_every_final_is_a_moment_of_the_right_team():
    kinds = {"touchdown": "touchdown", "field-goal": "field_goal", "safety": "safety"}
    for game_id, body in finals().items():
        game = live_game(body)
        sides = {side["id"]: side["homeAway"] for side in body["header"]["competitions"][0]["competitors"]}
        scores = [one for one in happenings(game) if one.kind in kinds.values()]
        listed = [
            (int(one["id"][9:]), getattr(game, sides[one["team"]["id"]]).team, one["awayScore"], one["homeScore"])
            for one in body["scoringPlays"]
            if "Defensive PAT" not in one["text"]
        ]

        assert [(one.play_id, one.team, one.away_score, one.home_score) for one in scores] == listed, game_id
        assert [one.text for one in scores if one.kind != "safety" and not one.player_ids] == []


def test_the_live_scorers_and_passers_are_the_official_ones():
    register = pl.read_csv(RELEASE / "players/players.csv.gz", columns=["espn_id", "gsis_id"], infer_schema=False)
    ids = {f"espn:{espn_id}": gsis_id for espn_id, gsis_id in register.iter_rows()}
    live, official = {}, {}
    for game_id, game in official_games().items():
        for one in happenings(live_game(finals()[game_id])):
            live[game_id, one.key] = (one.team, [ids[player] for player in one.player_ids])
        official |= {(game_id, one.key): (one.team, one.player_ids) for one in happenings(game)}

    touchdowns = plays().filter(touchdown="1").select("game_id", "td_team", "td_player_id").rows()
    told = [(at, team, players[0]) for (at, key), (team, players) in official.items() if key.startswith("touchdown")]
    assert Counter(told) == Counter(touchdowns)
    assert live == official


def test_a_game_that_is_played_through_tells_each_thing_once_and_the_swap_adds_only_that_it_is_official():
    now = day("09-08")
    for game_id, official in official_games().items():
        rewinder, told, before, moments = Rewinder(finals()[game_id]), Told(), None, []
        for played in [*range(0, rewinder.length, 29), rewinder.length]:
            game = live_game(rewinder.summary(played))
            telling = of_live_game(told, before, game, timedelta(seconds=15), now)
            told, before, moments = telling.told, game, moments + telling.moments
        scheduled = official.model_copy(update={"basis": "schedule"})

        assert Counter(one.kind for one in moments) == Counter(one.kind for one in happenings(official)), game_id
        assert not any(one.late for one in moments)
        assert [one.kind for one in of_result(told, scheduled, official, None, now).moments] == ["official"]
