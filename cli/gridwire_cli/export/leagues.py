"""The tables of an export of a league beside the NFL."""

from gridwire_cli.export.tables import Season, read_table
from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_core.league import League
from gridwire_schemas import topics

SQL = load_queries(__file__)


async def read_league_season(league: League, connection: Connection, season: int) -> Season:
    queries = {
        "games": SQL["games"],
        **{part.table: SQL["part"].format(part=part) for part in league.parts},
        "corrections": SQL["corrections"],
    }
    return Season({name: await read_table(connection, query, season) for name, query in queries.items()})


def without_season(league: League) -> dict[str, str]:
    """The queries of its tables that have one file."""
    return {"injury_reports": SQL["injury_reports"]} if topics.in_league(league.name, topics.INGEST_INJURIES) else {}
