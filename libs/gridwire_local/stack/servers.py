"""Both servers on one state folder."""

import asyncio
import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncpg

from gridwire_core.settings import Settings
from gridwire_local.stack import downloads
from gridwire_local.stack.class_archive import make_class_archive
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.places import StackError, cache_dir, claimed, write_private
from gridwire_local.stack.postgres import SUPERUSER, Postgres
from gridwire_local.stack.processes import free_port

DATABASE = OWNER = "gridwire"
_LOGINS = {
    "database_url": OWNER,
    "publisher_database_url": "publisher",
    "health_database_url": "health",
    "reader_database_url": "reader",
    "accounts_database_url": "accounts",
}


@dataclass(frozen=True)
class Servers:
    postgres: Postgres
    kafka: Kafka
    passwords: dict[str, str]

    def addresses(self) -> dict[str, str]:
        """The settings that point at these servers."""
        urls = {name: self.postgres.url(DATABASE, user, self.passwords[user]) for name, user in _LOGINS.items()}
        return urls | {"kafka_bootstrap_servers": self.kafka.address}


@contextmanager
def local_servers(settings: Settings, state: Path, say: downloads.Say) -> Iterator[Servers]:
    cache = cache_dir(settings)
    binaries = downloads.postgres_binaries(cache, say)
    java, jars = downloads.java_binary(cache, say), downloads.kafka_jars(cache, say)
    make_class_archive(java, jars, say)
    ports, passwords = _remembered(state)
    postgres = Postgres(binaries, state, ports["postgres"], passwords[SUPERUSER])
    kafka = Kafka(java, jars, state, ports["kafka"], ports["controller"])
    say("Starting PostgreSQL and Kafka")
    with ExitStack() as running:
        for server in (kafka, postgres):
            running.callback(server.child.stop)
            server.start()
        postgres.wait()
        asyncio.run(create_database(postgres.url(), DATABASE, OWNER, passwords[OWNER]))
        kafka.wait()
        yield Servers(postgres, kafka, passwords)


@contextmanager
def stored_database(settings: Settings, state: Path, say: downloads.Say) -> Iterator[str]:
    """PostgreSQL alone, on the folder of a stack that is stopped. Gives the owner's URL."""
    if not Postgres.has_data(state):
        raise StackError(f"No stack has kept a database in {state}. Pass --state, or set GRIDWIRE_DATABASE_URL.")
    binaries = downloads.postgres_binaries(cache_dir(settings), say)
    with claimed(state):
        ports, passwords = _remembered(state)
        with Postgres(binaries, state, ports["postgres"], passwords[SUPERUSER]).running() as postgres:
            yield postgres.url(DATABASE, OWNER, passwords[OWNER])


async def create_database(superuser_url: str, name: str, owner: str, password: str) -> None:
    """The owner is no superuser, just as on a managed server."""
    connection = await asyncpg.connect(superuser_url)
    try:
        if not await connection.fetchval("select to_regrole($1) is not null", owner):
            statement = "select format('create role %I login createrole password %L', $1::text, $2::text)"
            await connection.execute(await connection.fetchval(statement, owner, password))
        if not await connection.fetchval("select true from pg_database where datname = $1", name):
            statement = "select format('create database %I owner %I', $1::text, $2::text)"
            await connection.execute(await connection.fetchval(statement, name, owner))
    finally:
        await connection.close()


def _remembered(state: Path) -> tuple[dict[str, int], dict[str, str]]:
    """Passwords are made once. Ports stay the same for as long as they are free."""
    path = state / "servers.json"
    saved: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}
    ports = {name: free_port(saved.get("ports", {}).get(name)) for name in ("postgres", "kafka", "controller")}
    passwords = {user: secrets.token_hex(16) for user in (SUPERUSER, *_LOGINS.values())} | saved.get("passwords", {})
    write_private(path, json.dumps({"ports": ports, "passwords": passwords}))
    return ports, passwords
