"""The shapes of whichever league a service is working for."""

from gridwire_schemas.base import Event
from gridwire_schemas.games import Fixture, Game, GameSummary
from gridwire_schemas.leagues import (
    LeagueFinal,
    LeagueFixture,
    LeagueGame,
    LeagueObservation,
    LeagueRow,
    LeagueSighting,
    LeagueSnapshot,
    LeagueState,
    LeagueSummary,
    LeagueUnit,
)
from gridwire_schemas.live import LiveFinal, LiveSnapshot, LiveState
from gridwire_schemas.mlb import MlbGame, MlbSummary
from gridwire_schemas.nba import NbaGame, NbaSummary
from gridwire_schemas.observations import Observation, Sighting
from gridwire_schemas.units import GameUnit, ScheduleRow

AnyFixture = Fixture | LeagueFixture
AnySummary = GameSummary | LeagueSummary
AnyGame = Game | LeagueGame
AnyRow = ScheduleRow | LeagueRow
AnyUnit = GameUnit | LeagueUnit
AnyState = LiveState | LeagueState
AnySnapshot = LiveSnapshot | LeagueSnapshot
AnyFinal = LiveFinal | LeagueFinal
AnySighting = Sighting | LeagueSighting
AnyObservation = Observation | LeagueObservation

SUMMARIES: dict[type[Event], type[AnySummary]] = {Game: GameSummary, NbaGame: NbaSummary, MlbGame: MlbSummary}
"""For each league's game, what lists and the change feed show of it."""
