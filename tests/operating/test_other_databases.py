"""PostgreSQL as hosts offer it: no superuser, URLs written for libpq, and poolers with user names of their own."""

import asyncio
import os
import subprocess
from urllib.parse import urlsplit

import asyncpg
import pytest

from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import migrate
from gridwire_core.errors import Outage
from gridwire_core.settings import BadSettings, Settings, load_settings
from gridwire_local.simulator import espn
from gridwire_local.stack import downloads, places
from gridwire_local.stack.postgres import Postgres
from gridwire_local.stack.processes import HOST, Child, free_port, port_is_free
from gridwire_local.stack.servers import OWNER
from tests.support.data import ROOT
from tests.support.live import observe
from tests.support.programs import program


async def migrated(settings):
    async with open_database(settings, settings.required("database_url")) as database:
        return await migrate(database, settings)


async def ask(url, query):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


def url_for(world, user):
    """Roles belong to the cluster, so each test's are named after its database."""
    owner = urlsplit(world.values["database_url"])
    return f"postgresql://{world.values['topic_prefix']}_{user}:a-password@{owner.hostname}:{owner.port}{owner.path}"


def test_an_administrator_who_is_no_superuser_can_create_the_database(tmp_path):
    binaries = downloads.postgres_binaries(places.cache_dir(load_settings()), print)
    postgres = Postgres(binaries, tmp_path, free_port(), "a-password")
    postgres.start()
    try:
        postgres.wait()
        asyncio.run(ask(postgres.url(), "create role admin login createrole createdb password 'a-password'"))
        script = [binaries / "psql", "-X", "-f", ROOT / "deploy/create-database.sql", postgres.url(user="admin")]

        done = subprocess.run(script, env=os.environ | {"OWNER_PASSWORD": "it's"}, capture_output=True, text=True)

        assert (done.returncode, done.stderr) == (0, "")
        assert asyncio.run(migrated(Settings.of({"database_url": postgres.url("gridwire", OWNER, "it%27s")})))
    finally:
        postgres.child.stop()


async def test_a_url_written_for_libpq_works_or_is_refused_with_the_way_round(world):
    url = world.values["database_url"]
    harmless = "?channel_binding=prefer&gssencmode=disable&connect_timeout=10&keepalives=1&options=-c%20work_mem%3D9MB"

    async with open_database(world.settings(), url + harmless) as database, database.connection() as connection:
        assert await connection.fetchval("show work_mem") == "9MB"
    refused = await world.command("migrate", database_url=f"{url}?sslmode=require&channel_binding=require")

    assert (refused.returncode, "sslmode=verify-full&sslrootcert=system" in refused.stderr) == (1, True)


async def test_a_poolers_user_names_make_the_roles_without_the_project(world, tmp_path):
    name, port, owner = world.values["topic_prefix"], free_port(), urlsplit(world.values["database_url"])
    # Like Supabase's pooler, it knows each role as ROLE.PROJECT.
    roles = {"database_url": (OWNER, owner.password), "reader_database_url": (f"{name}_reader", "a-password")}
    targets = [
        f"{role} = host={owner.hostname} port={owner.port} dbname={name} user={role} password={password}\n"
        for role, password in roles.values()
    ]
    (tmp_path / "users").write_text("".join(f'"{role}.project" "{password}"\n' for role, password in roles.values()))
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n{''.join(targets)}[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
    )
    tmp_path.chmod(0o755)
    command = [program("pgbouncer"), *(["--user=nobody"] if places.is_root() else []), "pgbouncer.ini"]
    pooler = Child("PgBouncer", command, tmp_path / "pgbouncer.log", {"cwd": tmp_path})
    pooled = {key: f"postgresql://{role}.project:{word}@{HOST}:{port}/{role}" for key, (role, word) in roles.items()}
    pooler.start()
    try:
        pooler.wait_until(lambda: not port_is_free(port))
        with pytest.raises(BadSettings, match="the same pooler"):
            await migrated(Settings.of(pooled | {"database_url": world.values["database_url"]}))

        await migrated(Settings.of(pooled | {"database_pooler": "pgbouncer"}))

        assert await ask(pooled["reader_database_url"], "select count(*) from nfl.games") == 0
        assert await world.sql("select rolname from pg_roles where rolname like '%.project'") == []
    finally:
        pooler.kill()


async def test_a_host_that_takes_only_plain_passwords_is_told_of_the_setting_that_sends_them(world, servers):
    async with open_database(world.settings(), world.values["database_url"]) as database:
        with pytest.raises(Outage, match="GRIDWIRE_DATABASE_PASSWORDS=plain"):
            async with database.write() as connection:
                await connection.execute(
                    "do $$ begin raise 'Neon only supports being given plaintext passwords'; end $$"
                )

    # The server's own number of rounds shows in what it stores only when it was the one to hash the password.
    await world.sql(f"alter database {world.values['topic_prefix']} set scram_iterations = 1234")
    for how, rounds in (("hashed", 4096), ("plain", 1234)):
        await migrated(world.settings(reader_database_url=(url := url_for(world, how)), database_passwords=how))
        login = await ask(url, "select current_user")
        stored = await ask(servers.superuser_url, f"select rolpassword from pg_authid where rolname = '{login}'")
        assert stored.startswith(f"SCRAM-SHA-256${rounds}:")


async def test_sql_readers_limits_bind_them_alone_behind_the_fence_and_are_lifted_again(running, league, tables):
    url, gateways = url_for(running, "sql"), running.values["reader_database_url"]
    limits = {"sql_reader_timeout_seconds": 0.5, "sql_reader_connections": 1}
    await running.release(tables)
    await observe(running, espn.summary(league.week(2)[0], 10))
    await running.game_when(league.week(2)[0].game_id, basis="live")

    await migrated(running.settings(sql_reader_database_url=url, **limits))

    only = await asyncpg.connect(url)
    with pytest.raises(asyncpg.QueryCanceledError):
        await only.execute("select pg_sleep(30)")
    with pytest.raises(asyncpg.TooManyConnectionsError):
        await asyncpg.connect(url)
    assert await ask(gateways, "show statement_timeout") == "0"

    await migrated(running.settings(sql_reader_database_url=url))

    assert await ask(url, "show statement_timeout") == "0"
    assert await ask(url, "select array_agg(distinct source) from nfl.player_game_stats") == ["nflverse"]
    await only.close()


async def test_limits_that_would_bind_the_gateway_or_nobody_are_refused(world):
    for url in (None, world.values["reader_database_url"], world.values["publisher_database_url"]):
        with pytest.raises(BadSettings, match="GRIDWIRE_SQL_READER_DATABASE_URL"):
            await migrated(world.settings(sql_reader_database_url=url, sql_reader_connections=1))
