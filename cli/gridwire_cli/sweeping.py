"""One sweep, printed as JSON."""

import asyncio
import json

from gridwire_cli.discovery import league_settings
from gridwire_cli.terminal import say
from gridwire_core.db.database import open_database
from gridwire_core.settings import Settings
from gridwire_health.controller import sweep
from gridwire_schemas.envelope import Stamper


def print_sweep() -> bool:
    """Says whether the sweep judged anything."""
    return asyncio.run(_print_sweep(league_settings(None)))


async def _print_sweep(settings: Settings) -> bool:
    async with open_database(settings, settings.required("health_database_url", "database_url"), size=2) as database:
        done = await sweep(database, settings, Stamper())
    # Not returned, since `asyncio.run` takes the repr of its result, which for a sweep is megabytes.
    say(json.dumps(done.as_json()))
    return done.evidence is not None
