"""A seeded NBA with invented players, and the upstreams that tell of it."""

from gridwire_local.simulator.nba.day import NbaDay
from gridwire_local.simulator.nba.files import Tables, tables
from gridwire_local.simulator.nba.league import League, Match
from gridwire_local.simulator.nba.routes import NbaUpstream, settings

__all__ = ["League", "Match", "NbaDay", "NbaUpstream", "Tables", "settings", "tables"]
