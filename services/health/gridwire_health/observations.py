"""Keeping what the providers' schedules said."""

import hashlib

from gridwire_core.clock import CLOCK_TOLERANCE, Clock
from gridwire_core.db.database import Database, lock
from gridwire_core.db.queries import load_queries
from gridwire_schemas.any_league import AnyObservation

SQL = load_queries(__file__)


async def keep_observation(database: Database, observation: AnyObservation, clock: Clock) -> None:
    games = observation.model_dump_json(include={"games"})
    observation_id = hashlib.sha256(f"{observation.key}{games}".encode()).hexdigest()[:16]
    # One dated in the future would outrank every later one, so it counts as undated.
    latest = clock() + CLOCK_TOLERANCE
    as_of = observation.as_of if observation.as_of and observation.as_of <= latest else None
    scope = (observation_id, observation.provider, observation.season, observation.week)
    async with database.write() as connection:
        await lock(connection, f"observations:{observation.provider}")
        await connection.execute(SQL["keep"], *scope, games)
        await connection.execute(SQL["sight"], observation_id, as_of, latest)
        if as_of and observation.complete:
            await connection.execute(SQL["unlist"], *scope, as_of)
