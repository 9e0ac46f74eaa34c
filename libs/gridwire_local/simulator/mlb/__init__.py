"""A seeded baseball league with invented players, served as the Stats API and ESPN would serve it."""

from gridwire_local.simulator.mlb.ballgame import Ballgame
from gridwire_local.simulator.mlb.day import MlbDay
from gridwire_local.simulator.mlb.league import MlbLeague, settings

__all__ = ["Ballgame", "MlbDay", "MlbLeague", "settings"]
