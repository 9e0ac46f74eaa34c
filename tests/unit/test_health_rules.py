from datetime import timedelta
from itertools import pairwise
from uuid import uuid4

from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_core.settings import Settings
from gridwire_health.rules import repairs
from gridwire_health.rules.lanes import Heard, lane_health
from gridwire_health.rules.universe import Seen, expected_games
from gridwire_health.rules.verdict import Case, Deadlines, StoredGame, judge
from gridwire_nfl.league import NFL
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.games import Fixture
from gridwire_schemas.observations import Sighting
from tests.support.data import day

GAME = {"game_id": "2025_01_GB_BUF", "season": 2025, "week": 1, "game_type": "REG", "gameday": "2025-09-07"}
GAME |= {"kickoff": day("09-07T17:00"), "away_team": "GB", "home_team": "BUF"}
DISPATCH = Settings.of({"health_repairs": "enabled", "games_lane": "enabled"})
FLAWS = ["unlisted", "unattested", "unprobed", "no row", "other row", "other rows", "live rows", "failed", "conflict"]


@settings(max_examples=150)
@given(st.sets(st.sampled_from(FLAWS), max_size=3), st.integers(-100, 1000))
def test_a_game_is_available_only_when_every_piece_of_evidence_agrees(flaws, hours):
    about = {"game_id": GAME["game_id"], "attested_at": day("09-08"), "revision": 1}
    failed = ["points: they differ"] * ("failed" in flaws)
    publication = Attestation(**about, kind="publication", digests={"players": "a"}, failed_checks=failed)
    row = {"publication_id": uuid4() if "other row" in flaws else publication.attestation_id, "live_token": None}
    row |= {"live_status": "final" if "live rows" in flaws else None, "is_stable": True, "revision": 1}
    (expectation,) = expected_games(
        NFL, [Seen("nflverse", Sighting(**GAME, status="final"), True, "1", day("09-01"))]
    ).values()
    case = Case(
        Fixture(**GAME),
        None if "unlisted" in flaws else expectation,
        None if "no row" in flaws else StoredGame(**GAME, **row, status="final"),
        None if "unattested" in flaws else publication,
        hold=Attestation(**about, kind="hold", hold="score_conflict") if "conflict" in flaws else None,
        digests=None if "unprobed" in flaws else {"players": "b" if "other rows" in flaws else "a"},
    )

    judgement = judge(
        case, Deadlines(timedelta(hours=36), timedelta(hours=8)), GAME["kickoff"] + timedelta(hours=hours)
    )

    assert (judgement.state == "available") == (not flaws) == (judgement.reason is None)


@given(st.lists(st.integers(1, 90), min_size=30, max_size=60))
def test_unanswered_repairs_keep_to_their_leases_and_budgets(minutes):
    now, leases, needs = day("09-09"), [], []
    for step, wait in enumerate(minutes):
        now += timedelta(minutes=wait)
        needs.append(repairs.Need(f"game {step}", "games", 2025, "episode"))
        leases += repairs.plan_repairs(DISPATCH, needs, leases, [], now, uuid4)[0]

    requests = sorted({lease.requested_at for lease in leases})
    assert requests
    assert all(fourth - first >= timedelta(hours=1) for first, fourth in zip(requests, requests[3:], strict=False))
    for need in needs:
        own = [lease for lease in leases if lease.need == need]
        assert len(own) <= 8
        assert all(later.requested_at >= earlier.leased_until for earlier, later in pairwise(own))


@given(st.integers(0, 3000))
def test_a_lane_is_silent_from_the_end_of_its_schedules_grace(minutes):
    heard, now = day("09-08T10:31"), day("09-08T10:31") + timedelta(minutes=minutes)

    health = lane_health(DISPATCH, "games", [Heard("games", 2025, heard, True)], {2025}, None, now)

    assert (health.state, health.alarm) == (("silent", True) if now > day("09-09T11:00") else ("ok", False))


def test_only_repairs_that_ran_spend_a_games_budget():
    now, need, leases, receipts = day("09-09"), repairs.Need("game", "games", 2025, "episode"), [], []
    for answered in [False] * 6 + [True] * 3:
        (lease,), _ = repairs.plan_repairs(DISPATCH, [need], leases, receipts, now, uuid4)
        now, leases = now + timedelta(days=1), [*leases, lease]
        newer_release = Heard("games", 2025, now, True, release_id=str(now))
        receipts = [newer_release, Heard("games", 2025, now, answered, repair_id=lease.repair_id), *receipts]

    planned, limitations = repairs.plan_repairs(DISPATCH, [need], leases, receipts, now, uuid4)

    assert (planned, [limitation.kind for limitation in limitations]) == ([], ["budget_spent"])
