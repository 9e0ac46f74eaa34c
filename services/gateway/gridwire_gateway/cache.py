"""Values that take many rows to work out, kept for as long as the database shows that they still hold."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from gridwire_core.db.database import Connection, Database
from gridwire_gateway.shared_reads import Coalesced

K = TypeVar("K", bound=Hashable)
S = TypeVar("S")
V = TypeVar("V")


class StampedCache(Generic[K, S, V]):
    """Every call reads a cheap stamp anew, and a value is read in the same snapshot as its stamp, so none is stale."""

    def __init__(
        self,
        database: Database,
        read_stamp: Callable[[Connection, K], Awaitable[S]],
        read_value: Callable[[Connection, S], Awaitable[V]],
        most: int,
    ) -> None:
        self._database = database
        self._read_stamp = read_stamp
        self._read_value = read_value
        self._most = most
        self._kept: OrderedDict[K, tuple[S, V]] = OrderedDict()
        self.get = Coalesced(self._current)

    async def _current(self, key: K) -> V:
        async with self._database.read() as connection:
            stamp = await self._read_stamp(connection, key)
            kept = self._kept.get(key)
            if kept is None or kept[0] != stamp:
                kept = (stamp, await self._read_value(connection, stamp))
        self._kept[key] = kept
        self._kept.move_to_end(key)
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return kept[1]
