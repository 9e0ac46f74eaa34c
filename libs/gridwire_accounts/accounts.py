"""Making, reading and limiting accounts."""

import re
from collections.abc import Mapping
from uuid import UUID

from gridwire_accounts.errors import NotFound, Refused
from gridwire_accounts.keys import default_limits, hashed, new_key
from gridwire_accounts.models import Account, WholeAccount
from gridwire_accounts.webhooks import list_webhooks
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import Settings

SQL = load_queries(__file__)

USAGE_DAYS = 90
NO_SUCH_ACCOUNT = "There is no such account."
_EMAIL = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9-]+(\.[a-z0-9-]+)*")
_LONGEST_EMAIL = 254


async def add_account(database: Database, email: str) -> tuple[UUID, str]:
    """Returns its id and its key."""
    email, key = email.strip().lower(), new_key()
    if len(email) > _LONGEST_EMAIL or not _EMAIL.fullmatch(email):
        raise Refused("That is not an email address. Write it alone and in ASCII, such as ada@example.org.")
    async with database.connection() as connection:
        # A conflict is no error, since the server would write the address into its log.
        account_id = await connection.fetchval(SQL["add"], email, hashed(key))
    if account_id is None:
        raise Refused("That address has an account. `gridwire accounts rotate` gives it a new key.")
    return account_id, key


async def find_account(database: Database, email_or_id: str) -> UUID:
    async with database.connection() as connection:
        found: UUID | None = await connection.fetchval(SQL["find"], email_or_id.strip().lower())
    if found is None:
        raise NotFound(NO_SUCH_ACCOUNT)
    return found


async def list_accounts(database: Database, settings: Settings, account_id: UUID | None = None) -> list[Account]:
    async with database.connection() as connection:
        rows = await connection.fetch(SQL["list"], account_id, *default_limits(settings))
    return [Account.model_validate_json(text) for (text,) in rows]


async def whole_account(database: Database, settings: Settings, account_id: UUID) -> WholeAccount:
    if not (found := await list_accounts(database, settings, account_id)):
        raise NotFound(NO_SUCH_ACCOUNT)
    return WholeAccount(**vars(found[0]), webhooks=await list_webhooks(database, account_id))


async def set_limits(database: Database, account_id: UUID, limits: Mapping[str, int | None]) -> None:
    """A limit that is None goes back to the settings', and one that is not named stays."""
    async with database.write() as connection:
        for name, value in limits.items():
            await connection.execute(SQL["set_limit"], account_id, name, value)


async def set_disabled(database: Database, account_id: UUID, disabled: bool) -> None:
    async with database.connection() as connection:
        await connection.execute(SQL["set_disabled"], account_id, "operator" if disabled else None)


async def add_usage(database: Database, counts: Mapping[UUID, list[int]]) -> None:
    """Each account's requests, and how many of them were refused."""
    async with database.connection() as connection:
        await connection.execute(SQL["add_usage"], list(counts), *zip(*counts.values(), strict=True))


async def prune(database: Database, delivery_days: int) -> None:
    async with database.connection() as connection:
        await connection.execute(SQL["prune"], delivery_days, USAGE_DAYS)
