"""Finding players by any name that the register or a box score has given them."""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_gateway.cache import StampedCache
from gridwire_gateway.names import Words, closeness, without_suffix, words_of
from gridwire_gateway.priority import Priority

SQL = load_queries(__file__)

# No name is this long, and the work of matching grows faster than the number of words.
_MOST_WORDS = 12


class Hit(NamedTuple):
    """Hits sort by relevance, the best first."""

    closeness: int
    minus_prominence: int
    minus_last_season: int
    player_id: str


@dataclass(frozen=True, slots=True)
class _Person:
    player_id: str
    names: tuple[Words, ...]
    letters: str
    """The names without their spaces, which rules most people out at a glance."""
    team: str | None
    position: str | None
    prominence: int
    last_season: int


class PlayerSearch:
    def __init__(self, database: Database, priority: Priority) -> None:
        self._priority = priority
        self._people = StampedCache(database, _read_stamp, self._read_people, most=1)

    async def hits(
        self,
        typed: Words,
        teams: Sequence[str] | None,
        position: str | None,
        after: Hit | None,
        most: int,
        among: Collection[str] | None = None,
    ) -> list[Hit]:
        longest = max(without_suffix(typed), key=len)
        likely = [person for person in await self._people.get(None) if longest in person.letters]
        hits = []
        async for person in self._priority.paced(likely):
            if (teams and person.team not in teams) or position not in (None, person.position):
                continue
            if among is not None and person.player_id not in among:
                continue
            if matches := [match for name in person.names if (match := closeness(typed, name)) is not None]:
                hits.append(Hit(min(matches), -person.prominence, -person.last_season, person.player_id))
        return heapq.nsmallest(most, (hit for hit in hits if after is None or hit > after))

    async def _read_people(self, connection: Connection, _stamp: object) -> list[_Person]:
        people = []
        async for row in self._priority.paced(await connection.fetch(SQL["people"])):
            names = tuple({words_of(name)[:_MOST_WORDS] for name in row["names"]})
            letters = " ".join("".join(name) for name in names)
            people.append(_Person(**{**row, "names": names, "letters": letters}))
        return people


async def _read_stamp(connection: Connection, _key: None) -> object:
    return await connection.fetchrow(SQL["stamp"])
