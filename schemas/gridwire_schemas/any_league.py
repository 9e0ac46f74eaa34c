"""The shapes of whichever league a service is working for."""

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
