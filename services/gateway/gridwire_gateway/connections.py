"""Each connection takes an open file, so no more are accepted than there are files for."""

import asyncio
import socket
from collections.abc import Callable, Sized
from contextlib import suppress

import structlog

from gridwire_core.errors import GridwireError
from gridwire_core.settings import Settings

log = structlog.get_logger()

_BACKLOG = 4096
# For game polls, and connections that are idle or being refused.
_SPARE_CONNECTIONS = 192
_LOOK_AGAIN_SECONDS = 0.02
_LOOKS_BETWEEN_REPORTS = 500


def streams_that_fit(settings: Settings, connections: int) -> int:
    room = max(connections - settings.gateway_max_waiting - _SPARE_CONNECTIONS, connections // 4)
    if room >= settings.gateway_max_streams:
        return settings.gateway_max_streams
    log.warning(
        "streams.limit_lowered",
        streams=room,
        wanted=settings.gateway_max_streams,
        reason="the hard limit on open files is too low (ulimit -Hn)",
    )
    return room


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise GridwireError(f"GRIDWIRE_GATEWAY_PORT: cannot listen on {host}:{port}: {error.strerror}") from error
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol], held: Sized, most: int) -> None:
    """A crowd waits in the kernel's backlog for its answer. The event loop's own server would drop it unanswered."""
    loop, looks = asyncio.get_running_loop(), 0
    while True:
        accepted = []
        # Either nobody else is waiting, or the system could not give us this one.
        with suppress(OSError):
            if len(held) < most:
                accepted.append((await loop.sock_accept(listener))[0])
            while len(held) + len(accepted) < most:
                accepted.append(listener.accept()[0])
        if accepted:
            starting = (loop.connect_accepted_socket(protocol, connection) for connection in accepted)
            await asyncio.gather(*starting, return_exceptions=True)
            continue
        if looks % _LOOKS_BETWEEN_REPORTS == 0:
            log.warning("connections.waiting", held=len(held), most=most)
        looks += 1
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)
