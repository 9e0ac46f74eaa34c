"""ESPN's injuries: what an answer may erase, and when it counts as new."""

import gzip
import json
from datetime import UTC, datetime, timedelta

import pytest

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.service import Runtime
from gridwire_local.simulator.nba import espn
from gridwire_nba.espn.injuries import decode_injuries
from gridwire_nba.feeds import FEEDS
from gridwire_nba.teams import TEAMS
from gridwire_schemas.releases import Reason
from tests.nba.support import sent_by, settings_with

NOON = datetime(2025, 11, 3, 12, tzinfo=UTC)


@pytest.fixture
def answer(league):
    """The first four teams have six players out each."""
    return espn.injuries({player: "Out" for club in league.clubs for player in club.roster[:6]})


def lists_in(answer):
    return {unit.team: unit for unit in decode_injuries(answer).units}


def test_a_team_that_a_whole_answer_leaves_out_has_nobody_listed(answer):
    del answer["injuries"][0]
    lists = lists_in(answer)
    assert (len(lists), lists["ATL"].players, len(lists["BOS"].players)) == (30, [], 6)


@pytest.mark.parametrize("kept", [slice(0), slice(25), slice(20, None)])
async def test_an_answer_that_looks_cut_short_erases_no_team(served, answer, kept):
    served.injuries = answer | {"injuries": answer["injuries"][kept]}
    sent = await sent_by("injuries", **served.settings)
    assert (set(sent.units), sent.opening.partial) == (set(list(TEAMS)[kept]), True)
    assert list(sent.unreadable) == ["injuries/absent teams"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda teams: teams[0].update(id="999"),
        lambda teams: teams[0].pop("injuries"),
        lambda teams: teams.append(teams[0] | {"injuries": []}),
    ],
)
def test_a_list_that_cannot_be_read_is_not_an_empty_one(answer, spoil):
    spoil(answer["injuries"])
    assert set(lists_in(answer)) == TEAMS.keys() - {"ATL"}
    assert decode_injuries(answer).unreadable


def test_an_entry_without_one_id_is_left_out(answer):
    first, second, *_ = answer["injuries"][0]["injuries"]
    first["athlete"]["links"] += second["athlete"].pop("links")
    unit = lists_in(answer)["ATL"]
    assert (len(unit.players), len(unit.left_out)) == (4, 2)


def test_an_answer_that_failed_or_has_no_ids_is_a_changed_layout(answer):
    with pytest.raises(ChangedLayout):
        decode_injuries(answer | {"status": "error"})
    with pytest.raises(ChangedLayout):
        decode_injuries(json.loads(json.dumps(answer).replace("/_/id/", "/")))


def test_a_field_that_every_entry_has_lost_is_unknown(answer):
    assert "body_part" not in lists_in(answer)["ATL"].unknown
    assert "body_part" in lists_in(json.loads(json.dumps(answer).replace("details", "facts")))["ATL"].unknown


def test_of_a_players_two_entries_the_newer_stands(answer):
    entries = answer["injuries"][0]["injuries"]
    entries[:] = [entries[0] | {"date": "2025-11-03T00:00Z"}, entries[0] | {"date": "2025-11-01T00:00Z", "status": "?"}]
    assert [entry.status for entry in lists_in(answer)["ATL"].players] == ["Out"]


async def test_the_listing_changes_with_the_facts_alone(served, answer):
    upstream, served.injuries = FEEDS.official["injuries"], answer
    files, entries = [upstream.lane.wanted("injuries", 2026)], answer["injuries"][0]["injuries"]
    async with upstream.open_source(Runtime(settings_with(**served.settings)), None) as source:
        first = await source.list(files)
        answer["timestamp"] = NOON.isoformat()
        entries[0] |= {"date": NOON.isoformat(), "shortComment": "Another note."}
        entries.reverse()
        assert await source.list(files) == first
        entries[0]["status"] = "Day-To-Day"
        assert await source.list(files) != first


async def test_an_answer_has_its_own_date_unless_that_is_in_the_future(served):
    served.report({}, NOON)
    (asset,) = (await sent_by("injuries", **served.settings)).opening.release.assets
    assert (asset.updated_at, asset.proof) == (NOON, "read_once")
    served.report({}, datetime.now(UTC) + timedelta(days=9))
    assert (await sent_by("injuries", **served.settings)).opening.release.dated_at <= datetime.now(UTC)


async def test_a_saved_answer_is_never_newer_than_it_says(answer, tmp_path):
    assert (await sent_by("injuries", nba_folder=tmp_path)).failure.reason == Reason.NOT_FOUND
    body = gzip.compress(json.dumps(answer | {"timestamp": NOON.isoformat()}).encode())
    (tmp_path / "injuries_1.json.gz").write_bytes(body)
    assert (await sent_by("injuries", nba_folder=tmp_path)).opening.release.dated_at is None
    sent = await sent_by("injuries", as_of=NOON + timedelta(days=30), nba_folder=tmp_path)
    assert (sent.opening.release.dated_at, len(sent.units)) == (NOON, 30)
    (tmp_path / "injuries_2.json.gz").write_bytes(body[:-20])
    assert (await sent_by("injuries", nba_folder=tmp_path)).failure.reason == Reason.CORRUPT
