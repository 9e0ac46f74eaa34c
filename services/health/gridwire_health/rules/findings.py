"""What can be wrong with a game, and what to do about it."""

from enum import StrEnum

from gridwire_schemas.base import Lane, Model


class Kind(StrEnum):
    MISSING_GAME = "missing_game"
    MISSING_PART = "missing_part"
    ROWS_DIFFER = "rows_differ"
    FAILED_CHECK = "failed_check"
    SCORE_DISPUTE = "score_dispute"
    DUPLICATE = "duplicate"
    MISSING_EVIDENCE = "missing_evidence"
    UNKNOWN_STATUS = "unknown_status"
    STUCK_LIVE = "stuck_live"
    HANDOVER_DIVERGENCE = "handover_divergence"
    UPSTREAM_REGRESSED = "upstream_regressed"
    PROVIDER_OMISSION = "provider_omission"
    INJURY_GAP = "injury_gap"


class Finding(Model):
    kind: Kind
    detail: str


# The lane whose next run could mend a finding.
MENDED_BY: dict[Kind, Lane] = {
    Kind.MISSING_GAME: "games",
    Kind.MISSING_PART: "games",
    Kind.ROWS_DIFFER: "games",
    Kind.FAILED_CHECK: "games",
    Kind.INJURY_GAP: "injuries",
}

_REFRESH = "Run `gridwire refresh games{league} --seasons {season}` and read the receipt."
_ATTEST = "`gridwire attest {game_id}{league} --reason …`"
ADVICE = {
    Kind.MISSING_GAME: f"{_REFRESH} If it will never be played, use {_ATTEST} with --not-played.",
    Kind.MISSING_PART: f"{_REFRESH} The game completes by itself once {{provider}} has the part.",
    Kind.ROWS_DIFFER: "A repair rewrites the game from {provider}. Find out what else writes to its tables.",
    Kind.FAILED_CHECK: f"Wait for {{provider}} to correct it, or check it yourself and accept it with {_ATTEST}.",
    Kind.SCORE_DISPUTE: f"Check the league's own score. If the official one here is right, use {_ATTEST} with --score.",
    Kind.DUPLICATE: (
        "Check the league's own schedule, then `gridwire withdraw WRONG_ID{league} --reason …`. "
        "If both are real, withdraw neither: one has a wrong day, which {provider} must correct."
    ),
    Kind.MISSING_EVIDENCE: f"{_REFRESH} That sends the schedule to health again.",
    Kind.UNKNOWN_STATUS: "Nothing is lost: the official result closes the game. Report the token so it can be added.",
    Kind.STUCK_LIVE: "Check the live lane with `gridwire status`. The official result closes the game.",
    Kind.HANDOVER_DIVERGENCE: f"The official data stands. Compare it with another source, then use {_ATTEST}.",
    Kind.UPSTREAM_REGRESSED: f"Our copy stands. This clears when {{provider}} mends its files, or with {_ATTEST}.",
    Kind.PROVIDER_OMISSION: f"This clears when the provider lists the game, or with {_ATTEST}.",
    Kind.INJURY_GAP: "Run `gridwire refresh injuries --seasons {season}`. nflverse lacks a few reports for good.",
}
