"""One test's own deployment: a database, topics, an upstream, and whichever services it starts."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from importlib import import_module
from uuid import uuid4

import asyncpg
import httpx

from gridwire_cli.lanes import official_lanes
from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_core.kafka.admin import create_topics, group_lags
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.connection import admin_client
from gridwire_core.kafka.reader import read_topic
from gridwire_core.releases.refresh import refresh_seasons
from gridwire_core.service import Runtime
from gridwire_core.settings import CONTROLLER_IDENTITY, Settings
from gridwire_health.controller import sweep
from gridwire_local.stack.processes import free_port
from gridwire_local.stack.servers import DATABASE, OWNER
from gridwire_local.stack.supervisor import as_environment, service_process
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.topics import topics_of
from tests.support.content import stored_content
from tests.support.programs import INSTALLED
from tests.support.waiting import eventually


@lru_cache(maxsize=32)
def _settings(values):
    return Settings.of(dict(values))


class World:
    def __init__(self, values, upstream, folder):
        port = free_port()
        self.upstream = upstream
        self.folder = folder
        self.url = f"http://127.0.0.1:{port}"
        self.values = {
            "seasons": "2025",
            "topic_partitions": 1,
            "gateway_port": port,
            "live_poll_seconds": 0.1,
            "live_idle_seconds": 0.3,
            "release_check_seconds": 0.2,
            "health_sweep_seconds": 0.3,
            "health_controller_write": "enabled",
            "service_identity": CONTROLLER_IDENTITY,
            **upstream.settings,
            **values,
        }
        self.http = httpx.AsyncClient(base_url=self.url, trust_env=False, verify=False, timeout=30)
        self.runtimes = {}
        self._tasks = {}
        self._processes = []
        self._idle = {}

    def settings(self, **overrides):
        return _settings(tuple((self.values | overrides).items()))

    async def start(self, *names, clock=utc_now, serve=None, **overrides):
        """Run services in this process, until the test ends or stops them."""
        for name in names:
            runtime = self.runtimes[name] = Runtime(self.settings(**overrides), clock)
            self._tasks[name] = asyncio.create_task((serve or import_module(f"gridwire_{name}.service").serve)(runtime))
        await eventually(lambda: all(self.runtimes[n].probes.started or self._tasks[n].done() for n in names))
        for name in names:
            if self._tasks[name].done():
                self._tasks.pop(name).result()

    async def stop(self, *names):
        for name in names:
            self.runtimes[name].stopping.set()
        await asyncio.gather(*(self._tasks.pop(name) for name in names))

    def spawn(self, service, name=None, **overrides):
        """Run a service as a process of its own, which a test can kill."""
        watched = service_process(service, self.folder, self.values | overrides, name)
        self._processes.append(watched.child)
        watched.child.start()
        return watched

    async def command(self, *arguments, program="gridwire", **overrides):
        values = {name: value for name, value in (self.values | overrides).items() if value is not None}
        command = [INSTALLED / program, *map(str, arguments)]
        environment = os.environ | as_environment(values)
        return await asyncio.to_thread(subprocess.run, command, env=environment, capture_output=True, text=True)

    async def refresh(self, lane="games", as_of=None, league="nfl", **overrides):
        """What `gridwire refresh` does. Returns the last season's receipt."""
        settings = self.settings(**overrides).of_league(league)
        chosen = official_lanes(settings)[lane]
        seasons = settings.seasons_or(chosen.lane.league.season_at(utc_now()))
        receipts = [r async for r in refresh_seasons(settings, chosen, seasons, as_of, str)]
        return receipts[-1]

    async def release(self, tables, at=None, lane="games", **overrides):
        self.upstream.release(tables, at)
        return await self.refresh(lane, seasons=str(tables.season), **overrides)

    async def send(self, *messages):
        async with connected(self.settings()) as bus:
            await bus.send(messages)

    async def consumed(self, service, topic):
        async def caught_up():
            return await group_lags(self.settings(), [(service, topic)]) == [0]

        await eventually(caught_up, 60)

    async def sweep(self, clock=utc_now, league="nfl", **overrides):
        settings = self.settings(**overrides).of_league(league)
        async with open_database(settings, settings.required("health_database_url")) as database:
            return await sweep(database, settings, Stamper(clock=clock))

    @asynccontextmanager
    async def connection(self, login=""):
        connection = await asyncpg.connect(self._url_of(login))
        try:
            yield connection
        finally:
            await connection.close()

    def _url_of(self, login):
        return self.values[f"{login}_database_url".lstrip("_")]

    @asynccontextmanager
    async def _kept_connection(self, login=""):
        """Tests poll, and a new backend costs far more than a query does."""
        url = self._url_of(login)
        connection = await _if_alive(self._idle.pop(url, None)) or await asyncpg.connect(url, statement_cache_size=0)
        try:
            yield connection
        except BaseException:
            connection.terminate()
            raise
        if self._idle.setdefault(url, connection) is not connection:
            await connection.close()

    async def sql(self, query, *values, login=""):
        async with self._kept_connection(login) as connection:
            return [tuple(row) for row in await connection.fetch(query, *values)]

    async def value(self, query, *values, login=""):
        rows = await self.sql(query, *values, login=login)
        return rows[0][0] if rows else None

    async def content(self):
        async with self._kept_connection() as connection:
            return await stored_content(connection)

    async def records(self, topic):
        async with read_topic(self.settings(), topic, long_poll_ms=10) as reader:
            await reader.rewind()
            return [record async for record in reader.to_end()]

    async def events(self, topic, key=None):
        """Everything on a topic, once what has been committed for it is sent."""
        unsent = "select count(*) = 0 from relay.outbox where sent_at is null and topic = $1"
        await eventually(lambda: self.value(unsent, topic.name))
        return [record.event() for record in await self.records(topic) if key in (None, record.key)]

    async def get(self, path, **parameters):
        response = await self.http.get(path, params=parameters)
        assert response.status_code == 200, response.text
        return response.json()

    async def game(self, game_id):
        return await self.get(f"/v1/games/{game_id}")

    async def game_when(self, game_id, seconds=60, **expected):
        """The game, once it has these values. `plays` and `players` are compared by their number."""
        seen = {}

        async def reached():
            game = (await self.http.get(f"/v1/games/{game_id}")).json()
            seen.update({name: len(v) if isinstance(v := game.get(name), list) else v for name in expected})
            return seen == expected and game

        try:
            return await eventually(reached, seconds)
        except AssertionError:
            raise AssertionError(f"{game_id} stayed at {seen}, and never reached {expected}") from None

    async def close(self):
        for child in self._processes:
            child.kill()
        for connection in self._idle.values():
            connection.terminate()
        await self.http.aclose()
        await self.stop(*self._tasks)


async def _if_alive(connection):
    """Tests drop databases, cut connections and restart servers."""
    if connection:
        with suppress(asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError):
            await connection.execute("select")
            return connection
        connection.terminate()
    return None


@asynccontextmanager
async def new_world(servers, upstream, folder, **values):
    name = f"test_{uuid4().hex[:12]}"
    await servers.administer(f"create database {name} template {DATABASE} owner {OWNER} strategy file_copy")
    world = World({**servers.addresses(name), "topic_prefix": name, **values}, upstream, folder)
    first_settings = world.settings()
    await create_topics(first_settings)
    try:
        yield world
    finally:
        await world.close()
        await servers.administer(f"drop database {name} with (force)")
        async with admin_client(first_settings) as admin:
            await admin.delete_topics([topic.full_name(name) for topic in topics_of(first_settings.league_names)])
