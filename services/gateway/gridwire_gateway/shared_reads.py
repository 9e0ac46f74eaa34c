"""Sharing one read among the callers that wait for it, without ever giving one of them the past."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from gridwire_core.errors import Outage

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Coalesced(Generic[K, V]):
    """A caller never joins a read that has begun, since that one's snapshot may be older than the call."""

    def __init__(self, read: Callable[[K], Awaitable[V]]) -> None:
        self._read = read
        self._next: dict[K, asyncio.Future[V]] = {}
        self._readers: dict[K, asyncio.Task[None]] = {}

    async def __call__(self, key: K) -> V:
        if key not in self._next:
            self._next[key] = asyncio.get_running_loop().create_future()
        if key not in self._readers:
            self._readers[key] = asyncio.create_task(self._read_while_wanted(key))
        return await asyncio.shield(self._next[key])

    async def _read_while_wanted(self, key: K) -> None:
        try:
            while answer := self._next.pop(key, None):
                try:
                    answer.set_result(await self._read(key))
                except Exception as error:
                    answer.set_exception(error)
                    # Those who came meanwhile would otherwise wait out a second timeout.
                    if isinstance(error, Outage) and (waiting := self._next.pop(key, None)):
                        waiting.set_exception(error)
        finally:
            del self._readers[key]
