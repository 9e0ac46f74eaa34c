"""The handover check: was the game that readers watched the game that became official?"""

from collections.abc import Iterator

from gridwire_core.checks import SCORE
from gridwire_core.league import League
from gridwire_publisher.rules.facts import Evidence, LiveFinal, score_of
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.attestations import Attestation, Check, Score
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Status


def divergences(league: League, live: AnyGame, official: AnyGame) -> list[Check]:
    scores = _compare_scores(score_of(live), score_of(official)) if live.status is Status.FINAL else ()
    return [*scores, *league.divergences(live, official)]


def late_handover(official: AnyGame, final: LiveFinal, evidence: Evidence, stamper: Stamper) -> Attestation | None:
    """For a final that comes after the swap, if it raises a doubt or answers one. Earlier findings stand."""
    before = evidence.live_final.score if evidence.live_final else score_of(official)
    if final.score == before:
        return None
    earlier = evidence.handover.checks if evidence.handover else []
    found = [*_compare_scores(final.score, score_of(official)), *(check for check in earlier if check.code != SCORE)]
    return Attestation(
        game_id=official.game_id,
        kind="handover",
        attested_at=stamper.clock(),
        attestation_id=stamper.new_id(),
        revision=official.revision,
        release_id=official.release_id,
        score=score_of(official),
        failed_checks=[str(check) for check in found],
        checks=found,
    )


def _compare_scores(live: Score | None, official: Score | None) -> Iterator[Check]:
    if live not in (None, official):
        yield Check(code=SCORE, detail=f"the live final was {live}, and the official one is {official}")
