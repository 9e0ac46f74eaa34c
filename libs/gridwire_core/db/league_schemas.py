"""Each league has its own copy of the schemas `nfl`, `ledger` and `health`, with the same tables under the same names.

So a query is written once, with the NFL's names, and a connection of another league runs it on that league's copy.
"""

import re
from functools import cache
from typing import Any

from gridwire_schemas.base import LEAGUE_NAMES, NFL

# The fence and the list of migrations belong to no league.
_COPIED = re.compile(r"\b(nfl|ledger|health)\.(?!is_stable\b|migrations\b)(?=[a-z])")


def schema_in(league: str, schema: str) -> str:
    if league == NFL:
        return schema
    return league if schema == NFL else f"{league}_{schema}"


LEAGUE_SCHEMAS = [schema_in(league, schema) for league in LEAGUE_NAMES for schema in (NFL, "ledger", "health")]


@cache
def _in_league(league: str, query: str) -> str:
    return _COPIED.sub(lambda found: f"{schema_in(league, found[1])}.", query)


class InLeague:
    """A connection, for a league other than the NFL."""

    _TAKE_A_QUERY = frozenset({"execute", "executemany", "fetch", "fetchrow", "fetchval", "prepare", "copy_from_query"})

    def __init__(self, connection: Any, league: str) -> None:
        self._connection = connection
        self.league = league

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._connection, name)
        if name not in self._TAKE_A_QUERY:
            return method
        return lambda query, *values, **options: method(_in_league(self.league, query), *values, **options)


def league_name(connection: object) -> str:
    return connection.league if isinstance(connection, InLeague) else NFL


def lock_name(connection: object, name: str) -> str:
    """No league waits for another's locks. The NFL's keep the names that its first release takes."""
    return name if (league := league_name(connection)) == NFL else f"{league}:{name}"
