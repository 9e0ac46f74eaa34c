"""Keeping ESPN's inactives, behind the fence, until the game is official."""

from datetime import datetime

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.db import sources
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_nfl.identity import Identity
from gridwire_nfl.teams import franchise
from gridwire_publisher import loader
from gridwire_publisher.rules.identity import resolve_live
from gridwire_schemas.live import LiveInactives

SQL = load_queries(__file__)


async def keep_inactives(database: Database, seen: LiveInactives, now: datetime) -> None:
    """The lane sends them again at each look, so those of a game that is not stored yet are not lost."""
    shown = Identity.of(seen.state)
    async with database.write() as connection:
        await loader.lock_teams(connection, shown)
        stored = resolve_live(shown, await loader.games_near(connection, shown)).same
        if stored is None or stored.official or seen.observed_at > now + CLOCK_TOLERANCE:
            return
        game = stored.game
        codes = {franchise(side.team): side.team for side in (game.away, game.home)}
        marks = (game.game_id, sources.LIVE.name, sources.LIVE.extras)
        rows = [
            (*marks, one.espn_id, one.name, team, one.inactive, seen.observed_at)
            for one in seen.listings
            if (team := codes.get(franchise(one.team)))
        ]
        await connection.executemany(SQL["keep"], rows)
