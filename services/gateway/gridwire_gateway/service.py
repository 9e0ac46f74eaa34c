"""The gateway as a service."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from gridwire_db.database import open_database
from gridwire_gateway.app import create_app
from gridwire_gateway.context import Gateway
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.service import Runtime, background

# A reader would rather have a 503 than wait.
DATABASE_SECONDS = 4
_CONNECTIONS = 5
_RESERVED_CONNECTIONS = 3
_BACKLOG = 4096


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The runtime has them."""
        yield


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    url = settings.required("reader_database_url")
    async with (
        open_database(settings, url, _CONNECTIONS, DATABASE_SECONDS) as database,
        open_database(settings, url, _RESERVED_CONNECTIONS, DATABASE_SECONDS) as reserved,
    ):
        gateway = Gateway(runtime, database, reserved)
        config = uvicorn.Config(
            create_app(gateway),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        runtime.probes.readiness.append(gateway.blocked)
        with _listen(settings.gateway_host, settings.gateway_port) as listener:
            watching = runtime.repeat("database", gateway.check_database, 2)
            await runtime.run(_answer(runtime, _Server(config), listener), gateway.feed.run(), watching)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=_BACKLOG
        )
    except OSError as error:
        raise GridwireError(f"GRIDWIRE_GATEWAY_PORT: cannot listen on {host}:{port}: {error.strerror}") from error


async def _answer(runtime: Runtime, server: _Server, listener: socket.socket) -> None:
    async with background(server.serve([listener]), runtime.stopping.wait()) as (serving, stopping):
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        server.should_exit = True
        await serving
