"""Real PostgreSQL, one statement at a time, on the simulation's clock.

A statement runs to its end while simulated time stands still. One that would wait for a lock is undone, and is tried
again when another transaction ends, so the seed and not the server decides who goes next.
"""

import asyncio
import io
import os
import re
from contextlib import asynccontextmanager, suppress
from functools import cache, partialmethod

import asyncpg

from gridwire_core.clock import wait_for
from gridwire_core.db.archives import SCHEMAS
from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import migrate
from gridwire_core.settings import Settings
from gridwire_local.stack.servers import OWNER
from tests.simulation.loop import START, current_process

# Only a superuser can do this, and no other database sees it. The file has a transaction's time and a statement's.
_FAKE_CLOCK = """
alter function pg_catalog.{name}() rename to real_{name};
create function pg_catalog.{name}() returns timestamptz language plpgsql {volatility} security definer
as $$ begin return split_part(pg_read_file('{path}'), '|', {field})::timestamptz; end $$;
"""
_CLOCKS = (("now", "stable", 1), ("statement_timestamp", "stable", 2), ("clock_timestamp", "volatile", 2))
_RELATIONS = """
select oid::regclass::text, relnamespace::regnamespace::text as schema, relname from pg_class
where relkind::text = $1 and relnamespace::regnamespace::text = any($2) order by 1
"""
# Planning would cost more than running, on tables this small.
_SESSION = {"lock_timeout": "1ms", "plan_cache_mode": "force_generic_plan"}
_IDLE_LIMIT = re.compile(r"(idle_in_transaction_session_timeout = )'(\d+)s'")


@cache
def _tables_written(sql):
    return frozenset(re.findall(r"(?:insert into|update|delete from) (\w+\.\w+)", sql))


class Server:
    """Makes a fresh, migrated database for each story."""

    def __init__(self, servers, folder):
        self.servers = servers
        self._real_loop = asyncio.new_event_loop()
        self._template = f"simulated_{os.getpid()}"
        path = folder / self._template
        self._clock_file = os.open(path, os.O_WRONLY | os.O_CREAT)
        path.chmod(0o644)
        self.set_clock(START, START)
        self.run(self._make_template(path))

    def run(self, coroutine):
        """On a loop of its own, which is the only one that touches a socket."""
        simulated = asyncio._get_running_loop()
        asyncio._set_running_loop(None)
        try:
            return self._real_loop.run_until_complete(coroutine)
        finally:
            asyncio._set_running_loop(simulated)

    def set_clock(self, began, now):
        os.pwrite(self._clock_file, f"{began.isoformat()}|{now.isoformat()}".ljust(80).encode(), 0)

    def superuser_url(self, name):
        return f"{self.servers.superuser_url.rpartition('/')[0]}/{name}"

    def fresh_database(self):
        name = f"{self._template}_story"
        self.run(self.servers.administer(f"drop database if exists {name} with (force)"))
        self.run(self.servers.administer(f"create database {name} template {self._template} owner {OWNER}"))
        return name

    async def _make_template(self, path):
        await self.servers.administer(f"create database {self._template} owner {OWNER}")
        superuser = await asyncpg.connect(self.superuser_url(self._template))
        for name, volatility, field in _CLOCKS:
            await superuser.execute(_FAKE_CLOCK.format(name=name, volatility=volatility, field=field, path=path))
        settings = Settings.of(self.servers.addresses(self._template))
        async with open_database(settings, settings.required("database_url")) as database:
            await migrate(database, settings)
        await superuser.close()


class Postgres:
    """One story's database."""

    def __init__(self, server, clock):
        name = server.fresh_database()
        self.server = server
        self.clock = clock
        self.addresses = server.servers.addresses(name)
        self.superuser_url = server.superuser_url(name)
        self.down = False
        self.in_use = []
        self.transaction_ended = asyncio.Event()
        self.on_commit = lambda tables, began: None
        self.on_refusal = lambda: None
        self._idle = {}

    async def create_pool(self, url, *, max_size, command_timeout, **_):
        """In place of asyncpg's."""
        return Pool(self, current_process(), url, max_size, command_timeout)

    def take_session(self, url):
        """Sessions outlive the processes that use them, since a new one costs as much as a hundred statements."""
        if idle := self._idle.setdefault(url, []):
            return idle.pop()
        return self.server.run(asyncpg.connect(url, statement_cache_size=500, server_settings=_SESSION))

    def give_back(self, url, session):
        self._idle[url].append(session)

    def look(self, query, *values, login="reader"):
        """What is committed now. It takes no simulated time."""
        return self._at_once(lambda session: session.fetch(query, *values), login)

    def as_superuser(self, script):
        self._at_once(lambda session: session.execute(script))

    def back_up(self):
        """A snapshot, such as a provider takes. pg_dump's round trip takes seconds, and has its own tests."""
        return self._at_once(_copy_out)

    def restore(self, backup):
        self._at_once(lambda session: _copy_in(session, *backup))

    def cut_connections(self):
        """Returns how many transactions were lost."""
        lost = sum(connection.writing for connection in self.in_use)
        for connection in list(self.in_use):
            connection.terminate()
        return lost

    def close(self):
        self.cut_connections()
        for sessions in self._idle.values():
            for session in sessions:
                self.server.run(session.close())

    def _at_once(self, work, login="superuser"):
        url = self.addresses.get(f"{login}_database_url", self.superuser_url)
        session, now = self.take_session(url), self.clock()
        self.server.set_clock(now, now)
        try:
            return self.server.run(work(session))
        finally:
            self.give_back(url, session)


async def _copy_out(session):
    tables, sequences = {}, {}
    for _, schema, table in await session.fetch(_RELATIONS, "r", SCHEMAS):
        await session.copy_from_table(table, schema_name=schema, output=(rows := io.BytesIO()), format="binary")
        tables[schema, table] = rows.getvalue()
    for sequence, *_ in await session.fetch(_RELATIONS, "S", SCHEMAS):
        sequences[sequence] = tuple(await session.fetchrow(f"select last_value, is_called from {sequence}"))
    return tables, sequences


async def _copy_in(session, tables, sequences):
    async with session.transaction():
        await session.execute("set local session_replication_role = replica")
        for (schema, table), rows in tables.items():
            await session.execute(f"delete from {schema}.{table}")
            await session.copy_to_table(table, schema_name=schema, source=io.BytesIO(rows), format="binary")
        for sequence, state in sequences.items():
            await session.execute("select setval($1::text::regclass, $2, $3)", sequence, *state)


class Pool:
    def __init__(self, postgres, process, url, size, timeout):
        self._postgres = postgres
        self._process = process
        self._url = url
        self._timeout = timeout
        self._room = asyncio.Semaphore(size)
        process.on_death.append(self.terminate)

    @asynccontextmanager
    async def acquire(self, timeout):
        async with asyncio.timeout(timeout):
            await self._room.acquire()
        connection = Connection(self._postgres, self._process, self._url, self._timeout)
        connection.pool = self
        try:
            yield connection
        finally:
            connection.terminate()
            self._room.release()

    def terminate(self):
        for connection in [one for one in self._postgres.in_use if one.pool is self]:
            connection.terminate()


class Connection:
    """As much of asyncpg's as Gridwire uses."""

    def __init__(self, postgres, process, url, timeout):
        self._postgres = postgres
        self._process = process
        self._url = url
        self._timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._session = postgres.take_session(url)
        self._began = None
        self._written = set()
        self._idle_limit = self._idle_timer = None
        self._only_polls = False
        self.writing = self.waiting = False
        postgres.in_use.append(self)

    def terminate(self):
        if self._session is not None:
            if self._began:
                self._postgres.server.run(self._session.execute("rollback"))
                self._end_transaction()
            self._postgres.give_back(self._url, self._session)
            self._postgres.in_use.remove(self)
            self._session = None

    async def _statement(self, method, sql, *values, timeout=None, **options):
        if limit := _IDLE_LIMIT.search(sql):
            # The server would count real seconds.
            self._idle_limit, sql = int(limit[2]), _IDLE_LIMIT.sub(r"\g<1>0", sql)
        # A relay's poll is no work until it has found something to send.
        self._only_polls = "relay.positions" in sql or (self._only_polls and "relay.turn" not in sql)
        give_up_at = self._loop.time() + self._timeout
        try:
            while True:
                await self._process.reach_out()
                with suppress(asyncpg.LockNotAvailableError):
                    result = self._run(method, sql, values, options)
                    break
                await self._wait_for_lock(give_up_at)
        finally:
            self.waiting = False
        self._after(sql, {f"{options['schema_name']}.{sql}"} if options else _tables_written(sql))
        return result

    execute = partialmethod(_statement, "execute")
    executemany = partialmethod(_statement, "executemany")
    fetch = partialmethod(_statement, "fetch")
    fetchrow = partialmethod(_statement, "fetchrow")
    fetchval = partialmethod(_statement, "fetchval")
    copy_records_to_table = partialmethod(_statement, "copy_records_to_table")
    copy_to_table = partialmethod(_statement, "copy_to_table")
    fetchmany = partialmethod(_statement, "fetchmany")

    def _run(self, method, sql, values, options):
        postgres, session = self._postgres, self._session
        if postgres.down or session is None:
            postgres.on_refusal()
            self.terminate()
            raise asyncpg.ConnectionDoesNotExistError("the connection was closed")
        if self._idle_timer:
            self._idle_timer.cancel()
        now = postgres.clock()
        postgres.server.set_clock(self._began[0] if self._began else now, now)
        self._loop.note(self._process.name, sql)
        others_write = any(other.writing for other in postgres.in_use if other is not self)
        may_wait = self.writing and others_write and sql not in ("commit", "rollback")

        async def attempt():
            if may_wait:
                await session.execute("savepoint attempt")
            try:
                return await getattr(session, method)(sql, *values, **options)
            except asyncpg.LockNotAvailableError:
                if self._began:
                    await session.execute("rollback to attempt")
                raise

        return postgres.server.run(attempt())

    async def _wait_for_lock(self, give_up_at):
        self.waiting = True
        if self._loop.time() > give_up_at:
            raise TimeoutError
        postgres = self._postgres
        if await wait_for(postgres.transaction_ended, 1):
            return
        if self.writing and all(other.waiting for other in postgres.in_use if other.writing):
            raise asyncpg.DeadlockDetectedError("deadlock detected")

    def _after(self, sql, tables):
        began, works = self._began, not (self._only_polls or sql.startswith("begin"))
        self._written |= tables
        if sql.startswith("begin"):
            self._began, self.writing = (self._postgres.clock(), self._loop.time()), "read only" not in sql
        elif began is None or sql in ("commit", "rollback"):
            written = self._written if sql != "rollback" else ()
            self._end_transaction()
            if written:
                self._postgres.on_commit(written, began[1] if began else self._loop.time())
        elif self._idle_limit:
            self._idle_timer = self._loop.call_later(self._idle_limit, self.terminate)
        if works:
            self._process.worked()

    def _end_transaction(self):
        if self._idle_timer:
            self._idle_timer.cancel()
        if self.writing:
            self._postgres.transaction_ended.set()
            self._postgres.transaction_ended = asyncio.Event()
        self._began, self._written, self._idle_limit, self.writing = None, set(), None, False
