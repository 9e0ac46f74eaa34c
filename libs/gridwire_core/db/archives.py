"""Backups: Gridwire's schemas in pg_dump's custom format, written and restored by PostgreSQL's own tools."""

import asyncio
import os
import re
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from urllib.parse import unquote, urlsplit

from gridwire_core.db.database import Database
from gridwire_core.db.migrate import MIGRATIONS
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError

SQL = load_queries(__file__)

SCHEMAS = ("nfl", "ledger", "relay", "health", "accounts")
# A line of `pg_restore --list` for one of those schemas, or for something in one.
_OUR_ENTRY = re.compile(rf"\d+; \d+ \d+ [A-Z ]+ (- (SCHEMA )?)?({'|'.join(SCHEMAS)}) ")
_MIGRATION_ROW = re.compile(r"^(\d{4}_\w+)\t", re.MULTILINE)


@dataclass(frozen=True)
class Tools:
    """PostgreSQL's client programs, pointed at one database."""

    folder: Path
    url: str

    def command(self, program: str, *arguments: str) -> list[str]:
        return [str(self.folder / program), *arguments]

    def connecting(self, program: str, *arguments: str) -> list[str]:
        return self.command(program, "--no-password", f"--dbname={split_password(self.url)[0]}", *arguments)

    def environment(self) -> dict[str, str]:
        """Any user of the machine can read a process's arguments, so the password travels here."""
        password = split_password(self.url)[1]
        return {"PGCONNECT_TIMEOUT": "10", **os.environ, **({"PGPASSWORD": password} if password else {})}


def split_password(url: str) -> tuple[str, str | None]:
    """A URL without its password, which may stand before the host or among the parameters, and the password."""
    parts = urlsplit(url)
    login, at, place = parts.netloc.rpartition("@")
    user, _, password = login.partition(":")
    kept = []
    for parameter in filter(None, parts.query.split("&")):
        name, _, value = parameter.partition("=")
        if unquote(name) == "password":
            password = password or value
        else:
            kept.append(parameter)
    query = "?" + "&".join(kept) if kept else ""
    return f"{parts.scheme}://{user}{at}{place}{parts.path}{query}", unquote(password) or None


async def server_version(database: Database) -> int:
    """The major version."""
    async with database.connection() as connection:
        return int(await connection.fetchval(SQL["server_version"]))


async def require_migrated(database: Database) -> None:
    async with database.connection() as connection:
        await connection.execute(SQL["any_migration"])


async def require_no_services(database: Database) -> None:
    """It looks more than once, since the server notices a moment late that a client has gone."""
    for _ in range(10):
        async with database.connection() as connection:
            if not (users := await connection.fetchval(SQL["services_connected"])):
                return
        await asyncio.sleep(0.2)
    raise GridwireError(f"Gridwire's services are still connected, as {users}. Stop them, then restore.")


def write_backup(tools: Tools, file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if file.exists() and not file.is_file():
        raise GridwireError(f"{file} is not a regular file.")
    command = tools.connecting("pg_dump", "--format=custom", *(f"--schema={schema}" for schema in SCHEMAS))
    try:
        with tempfile.TemporaryDirectory(prefix=f".{file.name}.", dir=file.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(mode=0o600)
            done = subprocess.run([*command, f"--file={draft}"], env=tools.environment(), capture_output=True)
            if done.returncode:
                raise GridwireError(f"No backup was written. {_words(done.stderr)}")
            draft.replace(file)
    except OSError as error:
        raise GridwireError(f"Cannot write {file}: {error.strerror}.") from error


def restore_backup(tools: Tools, file: Path) -> None:
    """Replace Gridwire's schemas in one transaction, so that any failure leaves them as they were."""
    entries = [line for line in _read(tools, file, "--list").splitlines() if _OUR_ENTRY.match(line)]
    _check_migrations(tools, file)
    session = tools.connecting("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
    session.append(f"--set=schemas={','.join(SCHEMAS)}")
    with tempfile.NamedTemporaryFile("w") as wanted, tempfile.TemporaryFile() as complaints:
        print(*entries, sep="\n", file=wanted, flush=True)
        script = tools.command("pg_restore", "--no-owner", "--no-tablespaces", f"--use-list={wanted.name}")
        with subprocess.Popen(
            session, env=tools.environment(), bufsize=0, stdin=PIPE, stdout=DEVNULL, stderr=complaints
        ) as psql:
            assert psql.stdin is not None
            # psql has no way to tell a script that was cut short from a whole one. So it is told to commit only
            # once pg_restore has succeeded, and otherwise its connection ends with the transaction open.
            committed = False
            with suppress(BrokenPipeError):
                psql.stdin.write(SQL["begin"].encode())
                written = subprocess.run([*script, "--file=-", file], stdout=psql.stdin, stderr=complaints)
                if written.returncode == 0:
                    psql.stdin.write(SQL["commit"].encode())
                    committed = True
        if psql.returncode or not committed:
            complaints.seek(0)
            raise GridwireError(f"Nothing was restored, and the database is as it was. {_words(complaints.read())}")


def _check_migrations(tools: Tools, file: Path) -> None:
    rows = _read(tools, file, "--data-only", "--schema=ledger", "--table=migrations", "--file=-")
    if not (applied := set(_MIGRATION_ROW.findall(rows))):
        raise GridwireError(f"{file} is no backup of a Gridwire database.")
    if newer := applied - {path.stem for path in MIGRATIONS.glob("*.sql")}:
        raise GridwireError(f"{file} was made by a newer Gridwire ({min(newer)}). Upgrade this one.")


def _read(tools: Tools, file: Path, *arguments: str) -> str:
    done = subprocess.run(tools.command("pg_restore", *arguments, str(file)), capture_output=True)
    if done.returncode:
        raise GridwireError(f"{file} cannot be read as a backup. {_words(done.stderr)}")
    return done.stdout.decode(errors="replace")


def _words(output: bytes) -> str:
    return output.decode(errors="replace").strip()[:2000]
