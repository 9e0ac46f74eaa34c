"""Real PostgreSQL and real Kafka: local processes, or containers with GRIDWIRE_TEST_SERVERS=containers."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg

from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import migrate
from gridwire_core.settings import Settings, load_settings
from gridwire_local.stack import downloads
from gridwire_local.stack.places import cache_dir
from gridwire_local.stack.postgres import Postgres
from gridwire_local.stack.processes import HOST, free_port
from gridwire_local.stack.servers import DATABASE, OWNER, create_database, local_servers

LOGINS = {"": OWNER, "publisher_": "publisher", "health_": "health", "reader_": "reader", "accounts_": "accounts"}
_MEMORY, _ROOM_NEEDED = Path("/dev/shm"), 4 * 2**30


@dataclass
class Servers:
    superuser_url: str
    kafka: str
    passwords: dict

    def addresses(self, database):
        place = self.superuser_url.rpartition("@")[2].partition("/")[0]
        urls = {
            f"{prefix}database_url": f"postgresql://{user}:{self.passwords[user]}@{place}/{database}"
            for prefix, user in LOGINS.items()
        }
        return urls | {"kafka_bootstrap_servers": self.kafka}

    async def administer(self, statement):
        connection = await asyncpg.connect(self.superuser_url)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    async def set_fsync(self, value):
        await self.administer(f"alter system set fsync = {value}")
        await self.administer("select pg_reload_conf()")

    async def make_template(self):
        settings = Settings.of(self.addresses(DATABASE))
        async with open_database(settings, settings.required("database_url")) as database:
            await migrate(database, settings)
        # asyncpg hashes a password in Python, and the usual 4,096 rounds would be most of what a connection costs.
        renewed = (f"alter role {user} password '{self.passwords[user]}'" for user in LOGINS.values())
        await self.administer(f"set scram_iterations = 1; {'; '.join(renewed)}")


@contextmanager
def started(state):
    if os.environ.get("GRIDWIRE_TEST_SERVERS") == "containers":
        with _containers() as servers:
            yield servers
        return
    with _in_memory_or(state) as folder, local_servers(load_settings(), folder, print) as local:
        servers = Servers(local.postgres.url(), local.kafka.address, local.passwords)
        # Tests that crash a server start their own, which does flush.
        asyncio.run(servers.administer("alter system set full_page_writes = off"))
        asyncio.run(servers.set_fsync("off"))
        yield servers


@contextmanager
def postgres_alone(state, options):
    """A server that nothing else uses. Nothing listens at its broker's address."""
    binaries = downloads.postgres_binaries(cache_dir(load_settings()), print)
    with (
        _in_memory_or(state) as folder,
        Postgres(binaries, folder, free_port(), "a-password", options).running() as postgres,
    ):
        servers = Servers(postgres.url(), f"{HOST}:{free_port()}", dict.fromkeys(LOGINS.values(), "a-password"))
        asyncio.run(create_database(postgres.url(), DATABASE, OWNER, servers.passwords[OWNER]))
        asyncio.run(servers.make_template())
        yield servers


@contextmanager
def _in_memory_or(folder):
    """Kafka flushes every record and every new topic, and has no switch for that."""
    if not (os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > _ROOM_NEEDED):
        yield folder
        return
    with TemporaryDirectory(prefix="gridwire-servers-", dir=_MEMORY) as name:
        try:
            yield Path(name)
        finally:
            shutil.copytree(Path(name) / "logs", folder / "logs")


@contextmanager
def _containers():
    from testcontainers.kafka import KafkaContainer
    from testcontainers.postgres import PostgresContainer

    postgres = PostgresContainer(f"postgres:{downloads.POSTGRES_MAJOR}", driver=None)
    with postgres, KafkaContainer().with_kraft().with_env("KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS", "0") as kafka:
        passwords = {user: f"{user}-password" for user in LOGINS.values()}
        asyncio.run(create_database(postgres.get_connection_url(), DATABASE, OWNER, passwords[OWNER]))
        yield Servers(postgres.get_connection_url(), kafka.get_bootstrap_server(), passwords)
