"""Deleting an account: at the operator's word, or with a code that is mailed to its owner."""

import hmac
import secrets
from datetime import timedelta
from typing import Literal
from uuid import UUID

import structlog

from gridwire_accounts.accounts import NO_SUCH_ACCOUNT
from gridwire_accounts.errors import MailFailed, NoMailServer, NotFound, Refused, TooSoon
from gridwire_accounts.keys import hashed
from gridwire_accounts.mail import send_mail
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import Settings

SQL = load_queries(__file__)
log = structlog.get_logger()

CODE_MINUTES, CODE_TRIES, CODE_DIGITS = 15, 5, 8
# Each new code brings new tries, so few may be asked for in a row.
_CODES_IN_A_ROW, _PAUSE = 3, timedelta(hours=1)
_LETTER = """Your code is {code}

It deletes your Gridwire account, with its key, webhooks and logs, and that cannot be undone.
It works once, for {minutes} minutes.

If you did not ask for it, somebody else has your key. Rotate it, which also cancels the code.
"""


async def send_code(database: Database, settings: Settings, account_id: UUID) -> None:
    if settings.smtp_url is None:
        raise NoMailServer(
            "This Gridwire has no mail server, so no code can be sent, and nothing was deleted. Ask its operator, "
            "who can delete the account with `gridwire accounts delete`."
        )
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    async with database.connection() as connection:
        email = await connection.fetchval(SQL["new_code"], account_id, hashed(code), _CODES_IN_A_ROW, _PAUSE)
    if email is None:
        raise TooSoon(f"{_CODES_IN_A_ROW} codes have been sent. Wait an hour for another.", _PAUSE.total_seconds())
    letter = _LETTER.format(code=code, minutes=CODE_MINUTES)
    try:
        await send_mail(settings, email, "Confirm the deletion of your Gridwire account", letter)
    except MailFailed as failure:
        log.warning("mail.failed", error=str(failure))
        async with database.connection() as connection:
            await connection.execute(SQL["unsent"], account_id, hashed(code))
        raise


async def confirm(database: Database, account_id: UUID, code: str) -> None:
    # The try is committed first, so that neither a crowd of guesses nor a failure gets one free.
    async with database.connection() as connection:
        row = await connection.fetchrow(SQL["take_try"], account_id, CODE_TRIES, CODE_MINUTES)
    if row is None:
        raise Refused("No code is in force: it has expired, was tried too often or was never sent. Ask for a new one.")
    if not hmac.compare_digest(row["code_hash"], hashed("".join(code.split()))):
        raise Refused(f"That is not the code. Tries left: {CODE_TRIES - row['tries']}.")
    await delete_account(database, account_id, "owner")


async def delete_account(database: Database, account_id: UUID, by: Literal["owner", "operator"]) -> None:
    """One statement. Every other table of the schema follows by its foreign key."""
    async with database.connection() as connection:
        if not await connection.fetchval(SQL["delete"], account_id, by):
            raise NotFound(NO_SUCH_ACCOUNT)
    log.info("account.deleted", by=by)
