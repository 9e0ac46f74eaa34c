from datetime import timedelta

import pytest

from gridwire_live_status.odds import ODDS_PILOT
from gridwire_publisher.rules.promotion import assess
from gridwire_schemas.pilots import Comparison, Trial
from tests.support.data import day


def evidence(days=14, events=1000, disagreements=10, seconds=100e-6, cpu_seconds=100e-6):
    """By default, just enough."""
    return [
        Comparison(
            comparison_id=str(number),
            pilot="odds",
            candidate_version=1,
            gate=ODDS_PILOT.gate,
            provider_event=str(number % events),
            compared_at=day("09-01") + timedelta(days=days * number / 999),
            agrees=number >= disagreements,
            affects_canonical=number == 0,
            baseline=Trial(outcome="a line", seconds=80e-6, cpu_seconds=80e-6),
            candidate=Trial(outcome="a line", seconds=seconds, cpu_seconds=cpu_seconds),
        )
        for number in range(1000)
    ]


def unmet(report):
    return [criterion.name for criterion in report.criteria if not criterion.met]


def test_all_criteria_together_allow_promotion():
    assert assess(ODDS_PILOT.gate, evidence(), {"0"}).decision == "promote"


@pytest.mark.parametrize(
    ("shortfall", "explained", "criterion"),
    [
        ({"days": 13.9}, {"0"}, "days"),
        ({"events": 999}, {"0"}, "provider_events"),
        ({"disagreements": 11}, {"0"}, "parity"),
        ({}, set(), "unexplained_disagreements"),
        ({"seconds": 109e-6}, {"0"}, "p95_seconds"),
        ({"cpu_seconds": 109e-6}, {"0"}, "mean_cpu_seconds"),
    ],
)
def test_each_criterion_alone_blocks_promotion(shortfall, explained, criterion):
    report = assess(ODDS_PILOT.gate, evidence(**shortfall), explained)

    assert (report.decision, unmet(report)) == ("not yet", [criterion])


def test_missing_evidence_meets_nothing():
    report = assess(ODDS_PILOT.gate, [], set())

    assert (report.decision, len(unmet(report))) == ("not yet", 6)


def test_inputs_that_neither_decoder_can_read_are_no_evidence():
    raised = Trial(outcome="raised ChangedLayout", failed=True, seconds=0, cpu_seconds=0)
    unreadable = [one.model_copy(update={"baseline": raised, "candidate": raised}) for one in evidence()]

    assert assess(ODDS_PILOT.gate, unreadable, {"0"}) == assess(ODDS_PILOT.gate, [], set())
