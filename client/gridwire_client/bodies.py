"""What the gateway takes as JSON.

Written by `python -m tools` from the gateway's declarations. Do not edit.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict


class Bonus(TypedDict):
    """Points for reaching an amount. Several on one stat add up, unless `below` parts them."""

    stat: str
    at_least: float
    below: NotRequired[float | None]
    points: float


class Tier(TypedDict):
    """Points for an amount up to and including `up_to`. The last tier has none, and takes the rest."""

    up_to: NotRequired[float | None]
    points: float


class PlayerRules(TypedDict):
    """For players. The stats are a line's, and `solo_tackles`."""

    weights: NotRequired[Mapping[str, float]]
    """Points for each one of a stat."""
    bonuses: NotRequired[Sequence[Bonus]]
    tiers: NotRequired[Mapping[str, Sequence[Tier]]]
    """For each stat, in rising order. An empty list takes a preset's away."""


class DefenseRules(TypedDict):
    """For a team's defense and special teams. The stats are those of `DefenseStats`."""

    weights: NotRequired[Mapping[str, float]]
    """Points for each one of a stat."""
    bonuses: NotRequired[Sequence[Bonus]]
    tiers: NotRequired[Mapping[str, Sequence[Tier]]]
    """For each stat, in rising order. An empty list takes a preset's away."""


class Rules(TypedDict):
    """A league's scoring."""

    preset: NotRequired[Literal["standard", "half_ppr", "ppr"] | None]
    """What the rest is laid over. Without one, only the rules that are given count."""
    players: NotRequired[PlayerRules]
    positions: NotRequired[Mapping[str, PlayerRules]]
    """Laid over `players` for those of one position, such as `TE`."""
    defenses: NotRequired[DefenseRules]
