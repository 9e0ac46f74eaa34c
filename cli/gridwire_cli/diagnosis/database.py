"""The database's settings, its migrations, and each login."""

from collections.abc import AsyncIterator

from gridwire_cli.diagnosis.checks import Check, State, clock_check, judged
from gridwire_core.clock import utc_now
from gridwire_core.db import migrate
from gridwire_core.db.database import Connection, open_database
from gridwire_core.db.logins import ROLES
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import PREFIX, Settings

SQL = load_queries(__file__)
# The views need security_invoker.
OLDEST_POSTGRES = 15
_SECONDS = 10


async def check_database(settings: Settings) -> AsyncIterator[Check]:
    logins = [name for name in ("database_url", *ROLES) if getattr(settings, name)] or ["database_url"]
    url = settings.required(*logins)
    async with open_database(settings, url, 1, _SECONDS) as database, database.connection() as connection:
        (server,) = await connection.fetch(SQL["server"])
        ahead = utc_now() - server["now"]
        major, encoding = server["major"], server["encoding"]
        yield judged("database", f"PostgreSQL {major}", major >= OLDEST_POSTGRES, f"Use {OLDEST_POSTGRES} or newer.")
        yield judged("database.encoding", encoding, encoding == "UTF8", "Create the database again, as UTF8.")
        yield judged(
            "database.fsync",
            f"fsync={server['fsync']}, synchronous_commit={server['synchronous_commit']}",
            "off" not in (server["fsync"], server["synchronous_commit"]),
            "Turn both on, or a power cut can lose games that were already announced.",
        )
        advice = "Run `alter database NAME set jit = off`: these queries are too short to repay compiling."
        yield judged("database.jit", f"jit={server['jit']}", server["jit"] == "off", advice, State.WARNING)
        yield clock_check("database.clock", "the database's", ahead)
        if ROLES.get(logins[0]) == "gridwire_reader":
            yield Check("database.migrations", State.SKIPPED, "a reader's login cannot see them")
        else:
            yield await _migrations(connection)


async def _migrations(connection: Connection) -> Check:
    name, known = "database.migrations", {path.stem for path in migrate.MIGRATIONS.glob("*.sql")}
    rows = await connection.fetch(migrate.SQL["applied"]) if await connection.fetchval(SQL["migrated"]) else []
    applied = {row["name"] for row in rows}
    if newer := applied - known:
        return Check(name, State.FAULT, f"a newer Gridwire applied {min(newer)}", "Upgrade this one.")
    return judged(name, f"{len(applied)} of {len(known)} are applied", applied == known, "Run `gridwire migrate`.")


async def check_login(settings: Settings, setting: str, name: str) -> AsyncIterator[Check]:
    role, variable = ROLES[setting], PREFIX + setting.upper()
    if getattr(settings, setting) is None:
        yield Check(name, State.SKIPPED, f"{variable} is not set")
        return
    async with (
        open_database(settings, settings.required(setting), 1, _SECONDS) as database,
        database.connection() as connection,
    ):
        ((user, holds),) = await connection.fetch(SQL["holds_role"], role)
        detail = f"{user} {'holds' if holds else 'lacks'} the role {role}"
        yield judged(name, detail, holds, f"Run `gridwire migrate` with {variable} set.")
        if holds and role == "gridwire_reader":
            fenced = await connection.fetchval(SQL["fenced"])
            detail = f"live rows are {'hidden from' if fenced else 'open to'} {user}"
            advice = "Use a login that holds this role alone, and keep row-level security on for the nfl tables."
            yield judged(f"{name}.fence", detail, fenced, advice)
