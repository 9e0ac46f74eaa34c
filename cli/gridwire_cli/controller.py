"""`gridwire-health-controller`: one sweep, printed as JSON."""

import asyncio
import json
import sys

from gridwire_cli.discovery import league_settings
from gridwire_cli.terminal import plain_errors, say, warn
from gridwire_core.db.database import open_database
from gridwire_core.settings import Settings
from gridwire_health.controller import Sweep, sweep
from gridwire_schemas.envelope import Stamper


async def _sweep(settings: Settings) -> Sweep:
    async with open_database(settings, settings.required("health_database_url", "database_url"), size=2) as database:
        return await sweep(database, settings, Stamper())


def main() -> None:
    if sys.argv[1:]:
        warn("gridwire-health-controller takes no arguments. Its window and its right to write come from its settings.")
        sys.exit(2)
    with plain_errors():
        done = asyncio.run(_sweep(league_settings(None)))
    say(json.dumps(done.as_json()))
    sys.exit(0 if done.evidence else 1)
