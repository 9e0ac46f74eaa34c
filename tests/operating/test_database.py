import asyncio
from typing import get_args
from uuid import uuid4

import asyncpg
import pytest

from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import MIGRATIONS, migrate
from gridwire_core.errors import GridwireError
from gridwire_health.reports import SQL as REPORTS
from gridwire_local.stack.servers import OWNER
from gridwire_schemas.games import Drive, Play
from gridwire_schemas.releases import Outcome, Receipt
from gridwire_schemas.stats import PlayerLine, TeamLine


async def test_migrations_started_at_once_apply_once_without_superuser_rights(world, servers):
    name = world.values["topic_prefix"]
    await servers.administer(f"drop database {name}")
    await servers.administer(f"create database {name} owner {OWNER}")
    unmigrated = await world.command("status")

    async with open_database(world.settings(), world.values["database_url"], size=6) as database:
        applied = await asyncio.gather(*(migrate(database, world.settings()) for _ in range(6)))

    assert "Run `gridwire migrate`" in unmigrated.stderr
    assert sorted(map(len, applied)) == [0] * 5 + [len(list(MIGRATIONS.glob("*.sql")))]
    assert await world.value("select rolsuper from pg_roles where rolname = current_user") is False


async def test_a_database_from_a_newer_version_is_left_alone(world):
    await world.sql("insert into ledger.migrations values ('9999_later')")

    async with open_database(world.settings(), world.values["database_url"]) as database:
        with pytest.raises(GridwireError, match="newer Gridwire"):
            await migrate(database, world.settings())


async def test_the_tables_have_the_contracts_fields(world):
    query = "select column_name from information_schema.columns where (table_schema, table_name) = ('nfl', $1)"
    models = {"player_game_stats": PlayerLine, "team_game_stats": TeamLine, "plays": Play, "drives": Drive}

    for table, model in models.items():
        assert {name for (name,) in await world.sql(query, table)} == {
            *model.model_fields,
            "game_id",
            "source",
            "extras",
        }


async def test_each_login_can_write_its_own_schema_and_no_other(world):
    writable = """select distinct relnamespace::regnamespace::text from pg_class
        where relkind = 'r' and relnamespace::regnamespace::text in ('nfl', 'ledger', 'health', 'relay')
            and has_table_privilege(oid, 'insert, update, delete, truncate') order by 1"""

    schemas = {
        login: [name for (name,) in await world.sql(writable, login=login)]
        for login in ("publisher", "health", "reader")
    }

    assert schemas == {"publisher": ["ledger", "nfl", "relay"], "health": ["health", "relay"], "reader": []}
    for table in ("ledger.runs", "health.verdicts", "health.observations"):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await world.sql(f"select * from {table}", login="reader")


async def test_health_needs_none_of_the_ledgers_tables(verified):
    world = verified
    for (table,) in await world.sql("select tablename from pg_tables where schemaname = 'ledger'"):
        await world.sql(f"revoke all on ledger.{table} from gridwire_health")

    done = await world.sweep()

    assert done.plan.states["available"] > 0
    assert await world.sql(REPORTS["last_receipts"], login="health")
    assert await world.sql(REPORTS["attested"], next(iter(done.evidence.heads)), login="health")
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        await world.sql("select from ledger.runs", login="health")


async def test_the_ledger_and_the_contract_agree_on_which_runs_succeeded(world):
    receipts = [
        Receipt(run_id=uuid4(), lane="games", season=2025, outcome=outcome, issued_at=utc_now())
        for outcome in get_args(Outcome)
    ]
    close = """insert into ledger.runs (run_id, lane, season, opened_at, closed_at, receipt)
        values ($1, 'games', 2025, now(), now(), $2)"""
    for receipt in receipts:
        await world.sql(close, receipt.run_id, receipt.model_dump_json())

    stored = dict(await world.sql("select run_id, succeeded from ledger.receipts"))

    assert stored == {receipt.run_id: receipt.succeeded for receipt in receipts}
