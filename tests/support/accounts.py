"""Accounts and webhooks, made as the commands make them."""

from ipaddress import ip_network

from gridwire_accounts import accounts, webhooks
from gridwire_accounts.models import NewWebhook
from gridwire_core.db.database import open_database

LOOPBACK = "127.0.0.0/8"


async def as_operator(world, work, *arguments, **named):
    async with open_database(world.settings(), world.values["database_url"], size=1) as database:
        return await work(database, *arguments, **named)


async def new_account(world, email):
    """Its id, and the header that has its key."""
    account_id, key = await as_operator(world, accounts.add_account, email)
    return account_id, bearer(key)


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


async def new_webhook(world, url, owner=None, **filters):
    return await as_operator(world, webhooks.add_webhook, owner, NewWebhook(url=url, **filters), [ip_network(LOOPBACK)])
