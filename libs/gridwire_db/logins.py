"""A login for each service that has a URL of its own, holding that service's role and no more."""

import base64
import hashlib
import hmac
import secrets
from urllib.parse import unquote, urlsplit

from gridwire_db.database import Connection
from gridwire_db.queries import load_queries
from gridwire_runtime.settings import BadSettings, Settings

SQL = load_queries(__file__)
_SCRAM_ROUNDS = 4096


async def ensure_logins(connection: Connection, settings: Settings) -> None:
    """A login that already exists keeps its password."""
    for service in ("publisher", "health", "reader"):
        if (secret := getattr(settings, f"{service}_database_url")) is None:
            continue
        url = urlsplit(secret.get_secret_value())
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if not user or user == f"gridwire_{service}":
            raise BadSettings(f"GRIDWIRE_{service.upper()}_DATABASE_URL needs a user, other than gridwire_{service}")
        verifier = scram_verifier(password) if password else None
        for (statement,) in await connection.fetch(SQL["statements"], user, verifier, f"gridwire_{service}"):
            await connection.execute(statement)
        if service == "reader" and await connection.fetchval(SQL["bypasses_fence"], user):
            raise BadSettings("GRIDWIRE_READER_DATABASE_URL names a user that the fence does not apply to")


def scram_verifier(password: str) -> str:
    """What PostgreSQL stores (RFC 5802), computed here so that no password reaches its statement log."""
    salt = secrets.token_bytes(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _SCRAM_ROUNDS)
    stored_key = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    server_key = hmac.digest(salted, b"Server Key", "sha256")
    salt_text, stored_text, server_text = (base64.b64encode(raw).decode() for raw in (salt, stored_key, server_key))
    return f"SCRAM-SHA-256${_SCRAM_ROUNDS}:{salt_text}${stored_text}:{server_text}"
