"""Data frames."""

import copy
import pickle
from datetime import UTC, date, datetime

import pandas
import polars
import pytest

from gridwire_client import Rows, models
from gridwire_client.base import Model
from gridwire_client.columns import columns_of
from gridwire_client.models import FieldChange, GameListing, Player, TeamInjuries, WholePlay

GAME = {
    "game_id": "2025_01_A_B",
    "season": 2025,
    "week": 1,
    "game_type": "REG",
    "gameday": "2025-09-07",
    "as_of": "2025-09-07T13:00:00-04:00",
    "failed_checks": [],
    "state": "pending",
    "stale": False,
    "home": {"team": "B", "periods": []},
    "away": {"team": "A", "periods": []},
}
PLAYED = GAME | {"home": {"team": "B", "score": 10, "periods": [7, 3]}, "grade": {"spread": "home", "spread_margin": 3}}


def rows(model, *documents):
    return Rows(model, map(model.model_validate, documents))


def test_objects_become_columns_whose_types_do_not_depend_on_the_rows():
    games = rows(GameListing, GAME, PLAYED)

    frame, other = games.to_polars(), games.to_pandas()

    assert frame.select("home_score", "home_periods", "grade_spread_margin", "gameday", "as_of").rows() == [
        (None, [], None, date(2025, 9, 7), datetime(2025, 9, 7, 17, tzinfo=UTC)),
        (10, [7, 3], 3.0, date(2025, 9, 7), datetime(2025, 9, 7, 17, tzinfo=UTC)),
    ]
    assert (frame.schema["situation_down"], frame.schema["overtime"]) == (polars.Int64, polars.Boolean)
    assert (other["home_score"].tolist(), other["home_score"].dtype) == ([pandas.NA, 10], "Int64")
    assert (other["as_of"][0].hour, list(other)) == (17, frame.columns)
    for fewer in (games[:0], games[:1], games[1:]):
        assert fewer.to_polars().schema == frame.schema
        assert fewer.to_pandas().dtypes.equals(other.dtypes)


def test_every_model_has_a_typed_column_for_each_field():
    every = [one for one in vars(models).values() if isinstance(one, type) and issubclass(one, Model) and one != Model]

    assert GameListing in every
    for model in every:
        schema = Rows(model).to_polars().schema
        assert len(schema) >= len(model.model_fields)
        assert not {polars.Null, polars.Object} & set(schema.values()), model


def test_mappings_mixed_values_and_keywords():
    changes = [{"part": "p", "key": "k", "kind": "changed", "before": value} for value in (1, "1", True, 1.5, None)]
    people = rows(Player, *({"player_id": "1", "name": "A", "ids": ids} for ids in ({}, {"sleeper": ["4", "5"]})))
    plays = rows(WholePlay, {"pass": 1})

    assert rows(FieldChange, *changes).to_polars()["before"].to_list() == ["1", '"1"', "true", "1.5", None]
    pairs = [[], [{"key": "sleeper", "value": ["4", "5"]}]]
    assert people.to_polars()["ids"].to_list() == people.to_pandas()["ids"].tolist() == pairs
    assert (plays[0].pass_, plays.to_polars()["pass"][0], plays[0].model_dump()["pass"]) == (1, 1, 1)


def test_lists_of_objects_keep_their_types_among_nulls():
    week, hurt = {"season": 2025, "week": 1}, {"player_id": "1", "date_modified": "2025-09-05T00:00:00Z"}
    step = {"revision": 1, "first_seen_at": GAME["as_of"], "changes": [{"player_id": "1", "kind": "x", "after": hurt}]}
    reports = rows(
        TeamInjuries,
        week | {"team": "A", "coverage": "unavailable"},
        week | {"team": "B", "coverage": "reported", "players": [hurt], "history": [step]},
    )

    frame = reports.to_polars()

    listed = frame.select("team", "players").explode("players").unnest("players").select("team", "date_modified")
    assert listed.rows() == [("A", None), ("B", datetime(2025, 9, 5, tzinfo=UTC))]
    assert frame["history"][1][0]["changes"][0]["after_player_id"] == "1"
    assert frame.schema == reports[:1].to_polars().schema == reports[:0].to_polars().schema


def test_a_flattened_name_never_hides_a_field():
    class Side(Model):
        rest: int

    class Game(Model):
        home: Side
        home_rest: int

    game = Game(home=Side(rest=1), home_rest=2)

    assert {column.name: column.cell(game) for column in columns_of(Game)} == {"home.rest": 1, "home_rest": 2}


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda found: pickle.loads(pickle.dumps(found))])
def test_rows_can_be_copied(duplicate):
    games = rows(GameListing, PLAYED)

    assert duplicate(games).to_polars().equals(games.to_polars())
