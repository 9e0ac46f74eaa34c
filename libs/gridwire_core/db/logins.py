"""A login for each service that has a URL of its own, holding that service's role and no more."""

import base64
import hashlib
import hmac
import math
import secrets
from urllib.parse import SplitResult, unquote, urlsplit

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import PREFIX, BadSettings, Settings

SQL = load_queries(__file__)
_SCRAM_ROUNDS = 4096

ROLES = {
    "publisher_database_url": "gridwire_publisher",
    "health_database_url": "gridwire_health",
    "accounts_database_url": "gridwire_accounts",
    "reader_database_url": "gridwire_reader",
    "sql_reader_database_url": "gridwire_reader",
}
"""The role that each setting's login holds."""


async def ensure_logins(connection: Connection, settings: Settings) -> None:
    """A login that already exists keeps its password."""
    logins = {}
    for setting, role in ROLES.items():
        if getattr(settings, setting) is None:
            continue
        url, variable = urlsplit(settings.required(setting)), PREFIX + setting.upper()
        login = logins[setting] = await _login_behind(connection, settings, url, variable)
        if not login or login in ROLES.values():
            raise BadSettings(f"{variable} needs a user, other than {role}")
        password = unquote(url.password or "") or None
        if password and settings.database_passwords == "hashed":
            password = scram_verifier(password)
        if role == "gridwire_accounts" and await connection.fetchval(SQL["reads_games"], login):
            raise BadSettings(f"{variable} needs a user of its own")
        for (statement,) in await connection.fetch(SQL["statements"], login, password, role):
            await connection.execute(statement)
        if role == "gridwire_reader" and await connection.fetchval(SQL["bypasses_fence"], login):
            raise BadSettings(f"{variable} names a user that the fence does not apply to")
    await _limit_sql_readers(connection, settings, logins)


async def _login_behind(connection: Connection, settings: Settings, url: SplitResult, variable: str) -> str:
    """A pooler may want `ROLE.PROJECT` for a user. The owner's own user, beside its role, shows what is added."""
    user, owner_url = unquote(url.username or ""), urlsplit(settings.required("database_url"))
    owner_user, owner = unquote(owner_url.username or ""), await connection.fetchval("select session_user::text")
    if owner_user.startswith(owner) and (added := owner_user.removeprefix(owner)):
        return user.removesuffix(added)
    elsewhere = (url.hostname, url.port) != (owner_url.hostname, owner_url.port)
    if elsewhere and "." in user and not await connection.fetchval(SQL["exists"], user):
        raise BadSettings(
            f"{variable} has a user that looks like a pooler's ROLE.PROJECT. Point {PREFIX}DATABASE_URL at the same "
            "pooler, so that the role can be told from the project. If the dot is part of the role, create it first."
        )
    return user


async def _limit_sql_readers(connection: Connection, settings: Settings, logins: dict[str, str]) -> None:
    """The limits are the login's own, so they bind nobody who signs in as another."""
    seconds, connections = settings.sql_reader_timeout_seconds, settings.sql_reader_connections
    if (login := logins.get("sql_reader_database_url")) is None:
        if seconds or connections:
            raise BadSettings(f"Limits on SQL readers need a login to bind. Set {PREFIX}SQL_READER_DATABASE_URL.")
        return
    if login == logins.get("reader_database_url") or "reader_database_url" not in logins:
        raise BadSettings(
            f"{PREFIX}SQL_READER_DATABASE_URL needs {PREFIX}READER_DATABASE_URL beside it, with another user, "
            "so that its limits never bind the gateway"
        )
    milliseconds = math.ceil(seconds * 1000) if seconds else None
    for (statement,) in await connection.fetch(SQL["limits"], login, milliseconds, connections or -1):
        await connection.execute(statement)


def scram_verifier(password: str) -> str:
    """What PostgreSQL stores (RFC 5802), computed here so that no password reaches its statement log."""
    salt = secrets.token_bytes(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _SCRAM_ROUNDS)
    stored_key = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    server_key = hmac.digest(salted, b"Server Key", "sha256")
    salt_text, stored_text, server_text = (base64.b64encode(raw).decode() for raw in (salt, stored_key, server_key))
    return f"SCRAM-SHA-256${_SCRAM_ROUNDS}:{salt_text}${stored_text}:{server_text}"
