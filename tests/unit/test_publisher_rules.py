import copy
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.releases import gate
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_nfl.league import NFL
from gridwire_nfl.weeks import settles_at
from gridwire_publisher.rules.facts import CommittedUnit, Evidence, Facts, Offer
from gridwire_publisher.rules.games import decide
from gridwire_publisher.rules.identity import Resolution, Stored
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Slot
from gridwire_schemas.releases import Asset, Reason, Release, RunOpened
from gridwire_schemas.units import GameUnit
from tests.support.data import day
from tests.support.runs import units_of

NOW = day("12-01")


def release(*files, mapping=1):
    """Each file is its content and its hour."""
    assets = [
        Asset(dataset=name, name=name, sha256=content * 64, size=1, updated_at=day(f"09-08T0{hour}:00"), proof="digest")
        for name, (content, hour) in zip(("schedule", "plays"), files, strict=False)
    ]
    return Release(lane="games", season=2025, mapping_version=mapping, assets=assets)


FILES = st.tuples(st.sampled_from("abc"), st.integers(0, 4))


@given(st.lists(st.tuples(FILES, FILES), max_size=8))
def test_content_changes_only_forward_in_time_and_what_was_just_admitted_is_admitted_again(offers):
    marks = {}
    for offered in (release(*files) for files in offers):
        if gate.refusal(offered, [], marks, NOW) is None:
            before, marks = marks, marks | gate.advanced(offered, marks)
            for dataset, old in before.items():
                assert marks[dataset].updated_at > old.updated_at or marks[dataset] == old
            assert (gate.refusal(offered, [], marks, NOW), gate.advanced(offered, marks)) == (None, {})


def test_an_older_mapping_is_refused_and_a_newer_one_reads_the_same_files_again():
    marks = gate.advanced(release(("a", 1), mapping=2), {})

    assert gate.refusal(release(("b", 2), mapping=1), [], marks, NOW).reason is Reason.OLDER_MAPPING
    assert gate.refusal(release(("a", 1), mapping=3), [], marks, NOW) is None


@pytest.mark.parametrize(("hour", "refusal"), [(2, None), (1, Reason.STALE_RELEASE)])
def test_another_format_is_admitted_only_from_the_same_upload(hour, refusal):
    marks, packed = gate.advanced(release(("a", 2)), {}), release(("b", hour))
    packed = packed.model_copy(update={"assets": [packed.assets[0].model_copy(update={"name": "schedule.gz"})]})

    assert getattr(gate.refusal(packed, [], marks, NOW), "reason", None) is refusal


@cache
def offers():
    """One game's unit, as it is sound and as it can go wrong."""
    league = League(teams=2, weeks=1)
    game_id, sound = league.matches[0].game_id, nflverse.tables(league, league.matches)
    changes = {
        "sound": lambda tables: None,
        "corrected": lambda tables: tables.correct_rushing(game_id, 3),
        "no plays": lambda tables: tables.drop(game_id, "plays"),
        "no lines": lambda tables: tables.drop(game_id, "player_stats"),
        "other score": lambda tables: tables.rows["schedule"][0].update(home_score=99),
        "no score": lambda tables: tables.rows["schedule"][0].update(home_score=None, away_score=None),
        "impossible": lambda tables: tables.rows["player_stats"][0].update(passing_interceptions=-7),
        "no kickoff": lambda tables: tables.rows["schedule"][0].pop("gametime"),
        "no yards": lambda tables: [row.pop("yards_gained", None) for row in tables.rows["plays"]],
        "malformed": lambda tables: tables.rows["player_stats"][0].update(carries="many"),
    }
    units = {}
    for name, change in changes.items():
        change(tables := copy.deepcopy(sound))
        with TemporaryDirectory() as folder:
            units[name] = GameUnit.model_validate_json(units_of(tables.save(Path(folder)))[game_id])
    return units


OFFERS = st.deferred(lambda: st.sampled_from(list(offers())))
PUBLISHABLE = ("sound", "corrected", "no kickoff")


def decided(unit, stored, released_at, mapping=1):
    asset = Asset(dataset="schedule", name="games", sha256="a" * 64, size=1, updated_at=released_at, proof="folder")
    game_id = unit.schedule.game_id
    opening = RunOpened(
        run_id=uuid4(),
        release=Release(lane="games", season=2025, mapping_version=mapping, assets=[asset]),
        units={game_id: "a" * 64},
    )
    evidence = Evidence(committed=CommittedUnit(sha256="b" * 64, mapping_version=1, as_of=None))
    return decide(
        Offer(NFL, opening, game_id, b"", NOW, Stamper()), unit, Facts(Resolution(stored and Stored(stored)), evidence)
    )


def known(game):
    """Every cell that has a value."""
    rows = {(part, at): vars(row) for part in ("plays", "drives") for at, row in enumerate(getattr(game, part), 1)}
    rows = {(part, row.get("play_id", at)): row for (part, at), row in rows.items()}
    rows |= {("players", line.player_id): vars(line) for line in game.players} | {("game", 0): vars(game)}
    return {(*key, name) for key, row in rows.items() for name, value in row.items() if value is not None}


@given(st.lists(st.tuples(OFFERS, st.sampled_from([day("09-08"), day("09-20"), None])), max_size=6))
def test_no_sequence_of_releases_loses_a_value_spoils_a_complete_game_or_corrects_it_silently(steps):
    stored = None
    for name, released_at in steps:
        decision = decided(offers()[name], stored, released_at)
        game = decision.game or stored

        assert stored is None or known(game) >= known(stored)
        assert all((line.passing_interceptions or 0) >= 0 for line in game.players)
        if stored and stored.basis == "official":
            assert game.revision == stored.revision + bool(decision.correction)
            assert decision.correction or (game.home.score, game.players) == (stored.home.score, stored.players)
            assert stored.failed_checks or not game.failed_checks
            assert released_at or game.home.score == stored.home.score
        elif released_at == day("09-08"):
            assert (game.basis == "official") == (name in PUBLISHABLE)
        assert decided(offers()[name], game, released_at).game is None
        stored = game


@pytest.mark.parametrize("released_at", [day("09-08"), None], ids=["dated", "undated"])
def test_a_new_mapping_mends_derived_figures_and_says_so(released_at):
    sound = offers()["sound"]
    misread = sound.model_copy(update={"drives": [sound.drives[0].model_copy(update={"yards": 99}), *sound.drives[1:]]})

    correction = decided(sound, decided(misread, None, released_at).game, released_at, mapping=2).correction

    assert (correction.cause, [change.field for change in correction.changes]) == ("mapping", ["yards"])


def test_a_new_mapping_takes_no_blame_for_upstream_and_excuses_no_loss():
    stored = decided(offers()["sound"], None, day("09-08")).game

    corrected, lacking = (decided(offers()[name], stored, day("09-09"), 2) for name in ("corrected", "no yards"))

    assert corrected.correction.cause == "upstream"
    assert (lacking.game, "column(s) yards_gained" in lacking.hold.detail) == (None, True)


@pytest.mark.parametrize("days", range(7))
def test_a_week_from_wednesday_to_tuesday_settles_on_the_thursday_after_it(days):
    slot = Slot.model_construct(gameday=date(2025, 9, 3) + timedelta(days=days))

    assert settles_at(slot) == day("09-11T04:00")
