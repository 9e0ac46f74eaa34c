"""The kinds of fault. A module declares its own by being imported."""

from tests.simulation.faults import delivery, espn, nflverse, operators
from tests.simulation.faults.shot import FAULTS

__all__ = ["FAULTS", "delivery", "espn", "nflverse", "operators"]
