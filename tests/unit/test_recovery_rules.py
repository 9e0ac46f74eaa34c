from datetime import UTC, date, datetime
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from gridwire_publisher.rules.identity import Stored
from gridwire_publisher.rules.recovery import Known, Trace, recover
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Game, Side

GAME_ID = "2025_01_GB_BUF"
# Far behind every version, as after a restore onto a machine with a wrong clock.
NOW = datetime(1970, 1, 1, tzinfo=UTC)


def game(version, revision, score):
    result = {"status": "final", "basis": "official"} if revision else {}
    away, home = (Side(team=team, score=score if revision else None) for team in ("GB", "BUF"))
    slot = {"game_id": GAME_ID, "season": 2025, "week": 1, "game_type": "REG", "gameday": date(2025, 9, 7)}
    return Game(**slot, **result, as_of=NOW, version=version, revision=revision, away=away, home=home)


def known(stored):
    if stored is None:
        return Known()
    attested = Attestation(game_id=GAME_ID, kind="publication", attested_at=NOW, revision=stored.revision)
    return Known(Stored(stored, None, uuid4()), attested if stored.revision else None)


REVISIONS, SCORES = st.integers(0, 3), st.integers(0, 1)


@given(
    st.none() | st.builds(game, st.just(10), REVISIONS, SCORES),
    st.builds(game, st.integers(11, 12), REVISIONS, SCORES),
    REVISIONS,
    st.booleans(),
)
def test_the_databases_content_ends_on_top_under_a_revision_that_means_nothing_else(stored, seen, corrected, live):
    highest = max(seen.revision, corrected)
    trace = Trace(GAME_ID, seen.version, highest, seen, seen if seen.revision else None, live)

    effects = recover(trace, known(stored), Stamper(clock=lambda: NOW))

    *closings, final = [event for _, _, event in effects.events]
    assert [seen.version < closing.version < final.version for closing in closings] == [True] * live
    assert (final.version > seen.version, final.home.score) == (True, stored and stored.home.score)
    if final.revision and final.revision <= highest:
        repeats_the_seen = (final.revision, final.home.score) == (seen.revision, seen.home.score)
        assert repeats_the_seen or (final.revision == stored.revision != seen.revision)
    assert recover(trace, known(final), Stamper(clock=lambda: NOW)).rows == []
