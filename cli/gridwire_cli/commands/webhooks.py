"""`gridwire webhooks`."""

import asyncio
import sys
import time
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, get_args
from uuid import UUID

import typer
from pydantic import ValidationError
from pydantic_core import to_json
from typer import Argument, Option

from gridwire_accounts import webhooks
from gridwire_accounts.errors import AddressRefused
from gridwire_accounts.models import Delivery, Format, NewWebhook, Webhook
from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.operator import as_owner
from gridwire_cli.options import AsJson
from gridwire_cli.terminal import moment, say
from gridwire_core.clock import utc_now
from gridwire_core.db.database import Database
from gridwire_core.errors import GridwireError
from gridwire_core.settings import PREFIX, parse_networks
from gridwire_schemas.envelope import describe
from gridwire_schemas.moments import KINDS

PANEL = Panel.SHARE
group = typer.Typer(help="Send moments to Discord, Slack or a server of your own.")

if TYPE_CHECKING:
    FormatName = StrEnum
else:
    FormatName = StrEnum("FormatName", get_args(Format))

WebhookId = Annotated[str, Argument(metavar="ID")]
_DELIVERIES_LISTED = 3
_NOTIFIERS_GRACE_SECONDS = 10


@group.command()
def add(
    url: Annotated[str, Argument(metavar="URL", help="Or -, to read it from standard input, since it is a secret.")],
    team: Annotated[list[str] | None, Option(help="This team's moments, and its games' starts and ends.")] = None,
    opponents: Annotated[bool, Option("--opponents", help="With --team, the other side's moments too.")] = False,
    player: Annotated[list[str] | None, Option(help="This player's, by an id such as 00-0033077.")] = None,
    kind: Annotated[list[str] | None, Option(help=f"One of {', '.join(KINDS)}.")] = None,
    chosen_format: Annotated[
        FormatName | None, Option("--format", help="Default: Slack's or Discord's for their addresses, or json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add a webhook, and print its id and its signing secret. Filters can be repeated."""
    given = {"url": sys.stdin.readline() if url == "-" else url, "format": chosen_format and chosen_format.value}
    filters = {"teams": _each(team), "opponents": opponents, "player_ids": _each(player), "kinds": _each(kind)}
    try:
        new = NewWebhook.model_validate(given | filters)
    except ValidationError as error:
        raise GridwireError(describe(error).replace("Value error, ", "")) from None
    allowed = parse_networks(found_settings().webhook_allowed_networks)
    try:
        made = as_owner(lambda database: webhooks.add_webhook(database, None, new, allowed))
    except AddressRefused as error:
        hint = f"To allow it, start Gridwire with its network in {PREFIX}WEBHOOK_ALLOWED_NETWORKS."
        raise GridwireError(f"{error} {hint}") from None
    if as_json:
        say(made.model_dump_json())
    else:
        say(f"id      {made.id}\nsecret  {made.secret}\n\nTo try it: gridwire webhooks test {made.id}")


def _each(values: list[str] | None) -> list[str]:
    return [one for value in values or () for one in value.replace(",", " ").split() or [value]]


@group.command("list")
def list_them(as_json: AsJson = False) -> None:
    """Show the operator's webhooks, with their latest deliveries."""
    found = as_owner(lambda database: webhooks.list_webhooks(database, None))
    if as_json:
        say(to_json(found).decode())
        return
    for one in found:
        filters = [*one.teams, *["opponents"] * one.opponents, *one.player_ids, *one.kinds]
        say(f"{one.id}  {one.host}  {one.format}  {', '.join(filters) or 'everything'}  {_state(one)}")
        for sent in one.deliveries[:_DELIVERIES_LISTED]:
            say(f"    {moment(sent.created_at)}  {sent.kind}  {sent.state}  {sent.outcome or ''}".rstrip())
    if not found:
        say("There are no webhooks.")


def _state(webhook: Webhook) -> str:
    if webhook.switched_off:
        return f"SWITCHED OFF: {webhook.switched_off}. `gridwire webhooks test` switches it on."
    return f"failing since {moment(webhook.failing_since)}" if webhook.failing_since else "on"


@group.command()
def test(webhook_id: WebhookId) -> None:
    """Have the notifier send a test message, and say how it went. A webhook that is off is switched on."""
    seconds = found_settings().webhook_timeout_seconds + _NOTIFIERS_GRACE_SECONDS
    sent = as_owner(lambda database: _tested(database, webhooks.parse_id(webhook_id), seconds))
    if sent.state != "delivered":
        raise GridwireError(f"It was not delivered: {sent.outcome}.")
    say(f"Delivered: {sent.outcome}.")


async def _tested(database: Database, webhook_id: UUID, seconds: float) -> Delivery:
    moment_id, deadline = await webhooks.queue_test(database, None, webhook_id, utc_now()), time.monotonic() + seconds
    while time.monotonic() < deadline:
        (webhook,) = await webhooks.list_webhooks(database, None, webhook_id, deliveries=200)
        if sent := next((one for one in webhook.deliveries if one.moment_id == moment_id and one.attempts), None):
            return sent
        await asyncio.sleep(0.1)
    raise GridwireError("The test is queued, and no notifier has taken it. Is `gridwire run notifier` running?")


@group.command()
def remove(webhook_id: WebhookId) -> None:
    """Remove a webhook, with its pending deliveries and its log."""
    as_owner(lambda database: webhooks.remove_webhook(database, None, webhooks.parse_id(webhook_id)))
    say("Removed.")
