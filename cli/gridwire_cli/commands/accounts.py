"""`gridwire accounts`."""

import json
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar
from uuid import UUID

import typer
from pydantic_core import to_json
from typer import Argument, Option

from gridwire_accounts import accounts, keys
from gridwire_accounts.deletion import delete_account
from gridwire_accounts.models import Account, Limits
from gridwire_accounts.restores import distrust
from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings, given
from gridwire_cli.operator import as_owner
from gridwire_cli.options import AsJson
from gridwire_cli.terminal import say, warn
from gridwire_core.db.database import Database
from gridwire_core.errors import GridwireError
from gridwire_core.settings import PREFIX

PANEL = Panel.SHARE
group = typer.Typer(help="Give others keys to the gateway, and take them back.")

T = TypeVar("T")
Who = Annotated[str, Argument(metavar="EMAIL", help="Or the account's id.")]
_MOST = 1_000_000_000


def _for_account(who: str, work: Callable[[Database, UUID], Awaitable[T]]) -> T:
    async def found(database: Database) -> T:
        return await work(database, await accounts.find_account(database, who))

    return as_owner(found)


def _show_key(account_id: UUID, key: str, as_json: bool) -> None:
    shown = json.dumps({"id": str(account_id), "key": key})
    say(shown if as_json else f"id   {account_id}\nkey  {key}\n\nThe key is shown only now.")


@group.command()
def add(email: Annotated[str, Argument(metavar="EMAIL")], as_json: AsJson = False) -> None:
    """Add an account, and print its key."""
    _show_key(*as_owner(lambda database: accounts.add_account(database, email)), as_json)
    if found_settings().access == "open" and not as_json:
        warn(f"The gateway asks for keys only when it runs with {PREFIX}ACCESS=keys.")


@group.command("list")
def list_them(as_json: AsJson = False) -> None:
    """Show every account, with its limits and its use."""
    settings = found_settings()
    found = as_owner(lambda database: accounts.list_accounts(database, settings))
    say(to_json(found).decode() if as_json else "\n".join(map(_line, found)) or "There are no accounts.")


def _line(account: Account) -> str:
    state = "active" if account.key_made_at else "key revoked"
    if account.disabled_by:
        state = f"DISABLED by {'a restore' if account.disabled_by == 'restore' else 'the operator'}"
    limits, requests = account.limits, sum(day.requests for day in account.usage)
    allowed = f"{limits.requests_per_minute} a minute, {limits.streams} streams, {limits.webhooks} webhooks"
    return f"{account.email}  {state}  {allowed}  {requests} requests in {accounts.USAGE_DAYS} days"


@group.command()
def rotate(who: Who, as_json: AsJson = False) -> None:
    """Print a new key. The old one, its streams and its sign-ins end at once."""

    async def work(database: Database, account_id: UUID) -> None:
        _show_key(account_id, await keys.rotate(database, account_id), as_json)

    _for_account(who, work)


@group.command()
def revoke(who: Who) -> None:
    """End an account's key at once, and pause its webhooks. `rotate` gives it another."""
    _for_account(who, keys.revoke)
    say("Revoked.")


@group.command()
def limit(
    who: Who,
    requests_per_minute: Annotated[int | None, Option(min=1, max=_MOST)] = None,
    streams: Annotated[int | None, Option(min=0, max=_MOST)] = None,
    webhooks: Annotated[int | None, Option(min=0, max=_MOST)] = None,
    reset: Annotated[bool, Option("--reset", help="Go back to the settings' limits, but for those given.")] = False,
) -> None:
    """Give an account limits of its own."""
    asked = given({"requests_per_minute": requests_per_minute, "streams": streams, "webhooks": webhooks})
    if not (limits := dict.fromkeys(Limits.model_fields if reset else ()) | asked):
        raise GridwireError("Name a limit, such as --streams 20, or pass --reset.")
    _for_account(who, lambda database, account_id: accounts.set_limits(database, account_id, limits))
    say("Set.")


@group.command()
def disable(
    who: Annotated[str | None, Argument(metavar="[EMAIL]", help="Or the account's id.")] = None,
    restored: Annotated[
        bool, Option("--restored", help="All of them, after a restore by other means than `gridwire restore`.")
    ] = False,
) -> None:
    """Stop an account's key and webhooks, and keep them."""
    if bool(who) == restored:
        raise GridwireError("Name one account, or pass --restored.")
    if who:
        _for_account(who, lambda database, account_id: accounts.set_disabled(database, account_id, True))
    else:
        as_owner(distrust)
    say("Disabled.")


@group.command()
def enable(
    who: Who,
    keep_key: Annotated[bool, Option("--keep-key", help="After a restore: its key was never revoked.")] = False,
    as_json: AsJson = False,
) -> None:
    """Enable an account. One that a restore disabled gets a new key, since its old one may have been revoked."""
    settings = found_settings()

    async def work(database: Database, account_id: UUID) -> None:
        (account,) = await accounts.list_accounts(database, settings, account_id)
        key = await keys.rotate(database, account_id) if account.disabled_by == "restore" and not keep_key else None
        await accounts.set_disabled(database, account_id, False)
        if key:
            _show_key(account_id, key, as_json)
        else:
            say(json.dumps({"id": str(account_id), "key": None}) if as_json else "Enabled.")

    _for_account(who, work)


@group.command()
def delete(who: Who) -> None:
    """Delete an account, with its key, webhooks, deliveries and counts. It cannot be undone."""
    _for_account(who, lambda database, account_id: delete_account(database, account_id, "operator"))
    say("Deleted. Backups that were made before now still hold it.")
