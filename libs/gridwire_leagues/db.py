"""The league that a connection works for."""

from gridwire_core.db.database import Connection
from gridwire_core.db.league_schemas import league_name
from gridwire_core.league import League
from gridwire_leagues import LEAGUES


def league_on(connection: Connection) -> League:
    return LEAGUES[league_name(connection)]
