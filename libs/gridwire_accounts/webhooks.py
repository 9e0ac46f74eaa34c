"""An owner's webhooks. The owner is an account, or None for the operator, and every query is bound to him."""

import base64
import json
import secrets
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import httpx

from gridwire_accounts.addresses import Network, checked_url
from gridwire_accounts.errors import AtLimit, NotFound, TooSoon
from gridwire_accounts.models import CreatedWebhook, Format, NewWebhook, Webhook
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_schemas.moments import Moment

SQL = load_queries(__file__)

Owner = UUID | None

NO_SUCH_WEBHOOK = "There is no such webhook."
DELIVERIES_SHOWN = 20
_FORMAT_OF_HOST: dict[str, Format] = {"hooks.slack.com": "slack", "discord.com": "discord", "discordapp.com": "discord"}
# A test is a request to an address of the caller's choosing.
_TESTS_A_MINUTE = 10


async def add_webhook(
    database: Database, owner: Owner, new: NewWebhook, allowed: Sequence[Network] = (), most: int | None = None
) -> CreatedWebhook:
    url, secret = checked_url(new.url, allowed), f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    chosen_format = new.format or _FORMAT_OF_HOST.get(url.host, "json")
    filters = (new.teams, new.opponents, new.player_ids, new.kinds)
    async with database.write() as connection:
        if owner and not await connection.fetchval(SQL["lock_account"], owner):
            raise NotFound("There is no such account.")
        if most is not None and await connection.fetchval(SQL["count"], owner) >= most:
            raise AtLimit(f"This account may have {most} webhooks. Remove one first.")
        webhook_id = await connection.fetchval(SQL["add"], owner, str(url), secret, chosen_format, *filters)
        (row,) = await connection.fetch(SQL["list"], owner, webhook_id, 0)
    return CreatedWebhook(**vars(_shown(*row)), secret=secret)


async def list_webhooks(
    database: Database, owner: Owner, webhook_id: UUID | None = None, deliveries: int = DELIVERIES_SHOWN
) -> list[Webhook]:
    async with database.connection() as connection:
        rows = await connection.fetch(SQL["list"], owner, webhook_id, deliveries)
    if webhook_id and not rows:
        raise NotFound(NO_SUCH_WEBHOOK)
    return [_shown(*row) for row in rows]


def _shown(url: str, text: str) -> Webhook:
    return Webhook.model_validate(json.loads(text) | {"host": httpx.URL(url).host})


async def remove_webhook(database: Database, owner: Owner, webhook_id: UUID) -> None:
    async with database.connection() as connection:
        if not await connection.fetchval(SQL["remove"], owner, webhook_id):
            raise NotFound(NO_SUCH_WEBHOOK)


async def queue_test(database: Database, owner: Owner, webhook_id: UUID, now: datetime) -> str:
    """Switch it on, if it was off, and have the notifier send it a message. Returns that message's id."""
    moment = Moment(
        moment_id=secrets.token_hex(16),
        kind="test",
        game_id="0000_00_AWY_HOM",
        sequence=0,
        basis="official",
        away_team="AWY",
        home_team="HOM",
        text="This is a test of a Gridwire webhook.",
        announced_at=now,
    )
    async with database.write() as connection:
        if not await connection.fetchval(SQL["switch_on"], owner, webhook_id):
            raise NotFound(NO_SUCH_WEBHOOK)
        if owner and await connection.fetchval(SQL["recent_tests"], owner) >= _TESTS_A_MINUTE:
            raise TooSoon(f"An account may send {_TESTS_A_MINUTE} tests a minute.", 60)
        await connection.execute(SQL["queue_test"], webhook_id, moment.moment_id, moment.model_dump_json())
    return moment.moment_id


def parse_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise NotFound(NO_SUCH_WEBHOOK) from None
