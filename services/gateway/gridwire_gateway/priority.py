"""Game polls go first. Everything else shares their event loop, so it works in slices and stands aside between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gridwire_core.clock import wait_for

T = TypeVar("T")

_SHORTEST_SLICE_SECONDS = 0.001
_LONGEST_SLICE_SECONDS = 0.02
_PATIENCE_SECONDS = 0.005
# A slice grows with the time that was given to polls, so that polls cannot starve the rest either.
_SLICE_PER_WAIT = 0.25


class Priority:
    def __init__(self) -> None:
        self._polls = 0
        self._no_polls = asyncio.Event()
        self._queue = asyncio.Lock()
        self._slice_ends = 0.0

    @contextmanager
    def poll(self) -> Iterator[None]:
        self._polls += 1
        self._no_polls.clear()
        try:
            yield
        finally:
            self._polls -= 1
            if not self._polls:
                self._no_polls.set()

    async def give_way(self) -> None:
        """Call it before each small piece of work. All callers share one slice, however many they are."""
        if time.monotonic() < self._slice_ends:
            return
        async with self._queue:
            if (began := time.monotonic()) < self._slice_ends:
                return
            # A poll that has arrived needs one turn of the loop to be read, and another to begin.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            if self._polls:
                await wait_for(self._no_polls, _PATIENCE_SECONDS)
            now = time.monotonic()
            earned = (now - began) * _SLICE_PER_WAIT
            self._slice_ends = now + min(max(earned, _SHORTEST_SLICE_SECONDS), _LONGEST_SLICE_SECONDS)

    async def paced(self, items: Iterable[T]) -> AsyncIterator[T]:
        for item in items:
            await self.give_way()
            yield item
