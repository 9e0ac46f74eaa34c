"""The gateway as a service."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import uvicorn

from gridwire_core.db.database import open_database
from gridwire_core.open_files import room_for_connections
from gridwire_core.service import Runtime, background
from gridwire_gateway import connections
from gridwire_gateway.access.keeper import Keeper
from gridwire_gateway.app import create_app
from gridwire_gateway.context import Gateway, LeagueReaders
from gridwire_gateway.leagues.sports import SPORTS

# A reader would rather have a 503 than wait.
DATABASE_SECONDS = 4
_CONNECTIONS = 5
_RESERVED_CONNECTIONS = 3
# The same two, for each further league.
_LEAGUE_CONNECTIONS = (3, 2)
_ACCOUNT_CONNECTIONS = 2


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The runtime has them."""
        yield

    def protocol(self) -> asyncio.Protocol:
        """For one connection, as uvicorn makes it when it does the accepting."""
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(config=self.config, server_state=self.server_state, app_state={})


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    most_connections = room_for_connections()
    url = settings.required("reader_database_url")
    async with (
        open_database(settings, url, _CONNECTIONS, DATABASE_SECONDS) as database,
        open_database(settings, url, _RESERVED_CONNECTIONS, DATABASE_SECONDS) as reserved,
        _keeper(runtime) as keeper,
        AsyncExitStack() as pools,
    ):
        gateway = Gateway(runtime, database, reserved, keeper)
        for league in SPORTS.keys() & settings.league_names:
            its, its_reserved = [
                await pools.enter_async_context(open_database(settings.of_league(league), url, size, DATABASE_SECONDS))
                for size in _LEAGUE_CONNECTIONS
            ]
            gateway.leagues[league] = LeagueReaders(runtime, its, its_reserved, gateway.priority)
        config = uvicorn.Config(
            create_app(gateway, connections.streams_that_fit(settings, most_connections)),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        config.load()
        runtime.probes.readiness.append(gateway.blocked)
        with connections.listen(settings.gateway_host, settings.gateway_port) as listener:
            watching = runtime.repeat("database", gateway.check_database, 2)
            answering = _answer(runtime, _Server(config), listener, most_connections)
            feeds = [readers.feed.run() for readers in (gateway, *gateway.leagues.values())]
            await runtime.run(answering, *feeds, watching, *([keeper.run()] if keeper else []))


@asynccontextmanager
async def _keeper(runtime: Runtime) -> AsyncIterator[Keeper | None]:
    settings = runtime.settings
    if settings.access == "open" and settings.accounts_database_url is None:
        yield None
        return
    url = settings.required("accounts_database_url")
    async with (
        open_database(settings, url, _ACCOUNT_CONNECTIONS, DATABASE_SECONDS) as database,
        open_database(settings, url, 1, DATABASE_SECONDS) as reserved,
    ):
        yield Keeper(runtime, database, reserved)


async def _answer(runtime: Runtime, server: _Server, listener: socket.socket, most_connections: int) -> None:
    async with background(server.serve(sockets=[])) as (serving,):
        accepting = connections.accept(listener, server.protocol, server.server_state.connections, most_connections)
        async with background(accepting, runtime.stopping.wait()) as others:
            ended, _ = await asyncio.wait([serving, *others], return_when=asyncio.FIRST_COMPLETED)
        listener.close()
        server.should_exit = True
        await asyncio.gather(serving, *ended)
