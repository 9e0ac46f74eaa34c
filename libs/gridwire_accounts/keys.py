"""Keys and sign-ins. Both are long and random, so a plain hash of one gives nothing away."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from uuid import UUID

from gridwire_accounts.errors import NotFound
from gridwire_accounts.models import Limits
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import Settings

SQL = load_queries(__file__)

SIGN_IN_LASTS = timedelta(days=30)
_MOST_SIGN_INS = 20


@dataclass(frozen=True, slots=True)
class Caller:
    account_id: UUID
    key_hash: bytes
    is_disabled: bool
    limits: Limits


def new_key() -> str:
    return f"gw_{secrets.token_hex(24)}"


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def hashed_token(token: str) -> bytes:
    """By another function than a key, so that neither can be shown as the other."""
    return hashlib.blake2s(token.encode()).digest()


def default_limits(settings: Settings) -> tuple[int, int, int]:
    """In the order of the fields of `Limits`."""
    return settings.account_requests_per_minute, settings.account_streams, settings.account_webhooks


async def callers(database: Database, settings: Settings, hashes: Collection[bytes]) -> dict[bytes, Caller]:
    """Those of these keys and sign-ins that are in force."""
    async with database.connection() as connection:
        rows = await connection.fetch(SQL["callers"], list(hashes), *default_limits(settings))
    return {
        shown: Caller(account_id, key_hash, is_disabled, _limits(*limits))
        for shown, account_id, key_hash, is_disabled, *limits in rows
    }


@lru_cache
def _limits(requests_per_minute: int, streams: int, webhooks: int) -> Limits:
    """Most accounts have the same, and every request asks."""
    return Limits(requests_per_minute=requests_per_minute, streams=streams, webhooks=webhooks)


async def rotate(database: Database, account_id: UUID, replacing: bytes | None = None) -> str:
    """An owner names the key that he came with, so that a request under way cannot undo its revocation."""
    key = new_key()
    await _set_key(database, account_id, hashed(key), replacing)
    return key


async def revoke(database: Database, account_id: UUID) -> None:
    await _set_key(database, account_id, None, None)


async def _set_key(database: Database, account_id: UUID, key_hash: bytes | None, replacing: bytes | None) -> None:
    async with database.connection() as connection:
        if not await connection.fetchval(SQL["set_key"], account_id, key_hash, replacing):
            raise NotFound("That key is no longer in force.")


async def sign_in(database: Database, caller: Caller) -> str:
    """Returns the token for a cookie."""
    token = secrets.token_urlsafe(32)
    async with database.connection() as connection:
        values = (hashed_token(token), caller.account_id, caller.key_hash, SIGN_IN_LASTS, _MOST_SIGN_INS - 1)
        await connection.execute(SQL["sign_in"], *values)
    return token


async def sign_out(database: Database, token: str) -> None:
    async with database.connection() as connection:
        await connection.execute(SQL["sign_out"], hashed_token(token))
