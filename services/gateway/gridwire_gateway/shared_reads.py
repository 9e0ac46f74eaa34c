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
        # Each caller has a future of its own, so one that leaves cancels nobody else's.
        self._waiting: dict[K, list[asyncio.Future[V]]] = {}
        self._readers: dict[K, asyncio.Task[None]] = {}

    async def __call__(self, key: K) -> V:
        answer: asyncio.Future[V] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, []).append(answer)
        if key not in self._readers:
            self._readers[key] = asyncio.create_task(self._read_while_wanted(key))
        return await answer

    async def _read_while_wanted(self, key: K) -> None:
        try:
            while answers := self._waiting.pop(key, None):
                try:
                    value = await self._read(key)
                except Exception as error:
                    if isinstance(error, Outage):
                        # Those who came meanwhile would otherwise wait out a second timeout.
                        answers += self._waiting.pop(key, [])
                    for answer in answers:
                        if not answer.cancelled():
                            answer.set_exception(error)
                else:
                    for answer in answers:
                        if not answer.cancelled():
                            answer.set_result(value)
        finally:
            del self._readers[key]
