"""The evidence of a shadow pilot, in which a candidate decoder runs beside the one in use."""

from typing import ClassVar

from pydantic import Field

from gridwire_schemas.base import Event, Instant, Model


class PromotionGate(Model):
    """What a candidate must show. It is fixed for the candidate's version."""

    days: int
    provider_events: int
    parity: float
    tolerance: float
    """The share by which the candidate may be slower or costlier and still count as level."""
    noise_seconds: float
    """Allowed on top of that, since a decode takes only microseconds."""


class Trial(Model):
    """One decoder on one input."""

    outcome: str
    """What it returned or raised."""
    failed: bool = False
    seconds: float = Field(ge=0)
    cpu_seconds: float = Field(ge=0)


class Comparison(Event):
    """Two decoders on the same captured input."""

    TYPE: ClassVar[str] = "gridwire.pilot.comparison"

    comparison_id: str
    """A hash of the candidate and the input, so that an input seen again counts once."""
    pilot: str
    candidate_version: int
    gate: PromotionGate
    provider_event: str
    compared_at: Instant
    agrees: bool
    affects_canonical: bool
    """Publishing the candidate's result would have stored something else."""
    baseline: Trial
    candidate: Trial
