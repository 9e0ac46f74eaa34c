import re

import asyncpg
import pytest

from gridwire_core.db.database import open_database
from gridwire_core.service import Runtime
from gridwire_core.settings import BadSettings
from gridwire_gateway.live import read_with_live
from gridwire_gateway.service import serve
from gridwire_local.simulator import espn, nflverse
from gridwire_nfl.league import NFL
from gridwire_schemas import topics
from tests.support.data import ROOT
from tests.support.live import FINAL, observe

UNFENCED = """
    select c.oid::regclass::text from pg_class c join pg_attribute a on a.attrelid = c.oid
    where c.relkind = 'r' and a.attname = 'source' and c.relnamespace::regnamespace::text not like 'pg\\_%'
        and c.oid <> 'nfl.sources'::regclass
        and not (c.relrowsecurity and exists (select from pg_policy where polrelid = c.oid and polname = 'fence'))"""


async def readers_world(world):
    names = await world.sql("select table_name from information_schema.tables where table_schema = 'nfl'")
    tables = {
        name: await world.sql(f"select t::text from nfl.{name} t order by 1", login="reader") for (name,) in names
    }
    return tables, await world.get("/v1/totals"), await world.get("/v1/standings"), await world.get("/v1/changes")


async def test_while_games_are_live_the_stable_world_is_as_it_was_before_kickoff(scheduled, today):
    await scheduled.release(nflverse.tables(today, today.week(1)))
    await scheduled.events(topics.RECEIPTS)
    *before, changes = await readers_world(scheduled)
    under_way, over = today.week(2)

    await observe(scheduled, espn.summary(under_way, 60), espn.summary(over, FINAL))

    *after, later_changes = await readers_world(scheduled)
    assert await scheduled.value("select count(*) from nfl.plays where source = 'live'") > 60
    assert (after, later_changes["items"]) == (before, changes["items"])


async def test_a_game_that_only_espn_knows_is_itself_behind_the_fence(running, match):
    await observe(running, espn.summary(match, 20))

    assert await running.sql("select from nfl.games", login="reader") == []
    assert await running.sql("select from health.game_states", login="reader") == []
    assert await running.events(topics.GAMES) == []
    assert (await running.game(match.game_id))["basis"] == "live"


async def test_every_table_with_a_source_has_the_policy(world):
    assert await world.sql(UNFENCED) == []

    await world.sql("create table nfl.forgotten (source text)")

    assert await world.sql(UNFENCED) == [("nfl.forgotten",)]


async def test_every_view_reads_with_its_callers_rights(world):
    query = """select relname from pg_class
        where relkind = 'v' and relnamespace::regnamespace::text in ('nfl', 'health')
        and not coalesce(reloptions::text, '') like '%security_invoker=true%'"""

    assert await world.sql(query) == []


def test_one_place_opts_in():
    sources = [
        path
        for top in ("libs", "services", "cli")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".sql")
    ]

    naming = {path.name for path in sources if re.search(r"gridwire\.live\b(?!\.)", path.read_text())}

    assert naming == {"0001_publishing.sql", "live.py"}
    assert [p.parent.name for p in sources if "set local gridwire.live" in p.read_text()] == ["gridwire_gateway"]


@pytest.mark.parametrize("ending", [None, ZeroDivisionError], ids=["finished", "failed"])
async def test_a_pooled_connection_carries_nothing_over(scheduled, match, ending):
    await observe(scheduled, espn.summary(match, 20))
    settings, look = scheduled.settings(), "select count(*), pg_backend_pid(), current_setting('transaction_read_only')"

    async with open_database(settings, settings.required("reader_database_url"), size=1) as database:
        try:
            async with read_with_live(database) as connection:
                inside = await connection.fetchrow(f"{look} from nfl.plays")
                if ending:
                    raise ending
        except ZeroDivisionError:
            pass
        async with database.connection() as connection:
            after = await connection.fetchrow(f"{look} from nfl.plays")

    assert (tuple(inside), tuple(after)) == ((20, inside[1], "on"), (0, inside[1], "off"))


@pytest.mark.parametrize(
    ("source", "extras", "error"),
    [
        ("a_blog", "{}", asyncpg.CheckViolationError),
        ("live", "{}", asyncpg.CheckViolationError),
        ("nflverse", '{"liveBox": true}', asyncpg.CheckViolationError),
    ],
)
async def test_a_row_needs_a_registered_source_and_marks_that_agree(scheduled, match, source, extras, error):
    with pytest.raises(error):
        await scheduled.sql("insert into nfl.drives values ($1, $2, $3, 1)", match.game_id, source, extras)


async def test_the_gateway_refuses_a_login_that_the_fence_does_not_apply_to(world):
    with pytest.raises(BadSettings, match="GRIDWIRE_READER_DATABASE_URL"):
        await serve(Runtime(world.settings(reader_database_url=world.values["database_url"])))


async def test_every_declared_part_is_fenced_and_hashed(running, tables, league):
    await running.release(tables)

    fenced = await running.sql("select tablename from pg_policies where schemaname = 'nfl' and policyname = 'fence'")
    hashed = await running.sql("select jsonb_object_keys(nfl.game_digests($1))", league.week(1)[0].game_id)

    assert {(part.table,) for part in NFL.parts} <= set(fenced)
    assert {name for (name,) in hashed} == {"result", *(part.name for part in NFL.parts)}
