"""Looking names up, so that one that is slow to resolve delays no other."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from ipaddress import ip_address

from gridwire_accounts.addresses import Address

Resolve = Callable[[str], Awaitable[list[Address]]]


class Resolver:
    """A lookup cannot be cancelled, and would fill a pool. So each name gets one thread, which its callers share."""

    def __init__(self) -> None:
        self._under_way: dict[str, Future[list[Address]]] = {}

    async def __call__(self, host: str) -> list[Address]:
        """Empty for a name that does not resolve."""
        if (lookup := self._under_way.get(host)) is None:
            lookup = self._under_way[host] = Future()
            lookup.set_running_or_notify_cancel()
            threading.Thread(target=self._look_up, args=(host, lookup), daemon=True).start()
        return await asyncio.wrap_future(lookup)

    def _look_up(self, host: str, lookup: Future[list[Address]]) -> None:
        try:
            found = [ip_address(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
        except (OSError, ValueError):
            found = []
        del self._under_way[host]
        lookup.set_result(list(dict.fromkeys(found)))
