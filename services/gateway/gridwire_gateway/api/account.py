"""The caller's own account. No route takes an account's id, so none can reach another's."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPBearer
from pydantic import Field

from gridwire_accounts import accounts, deletion, keys, webhooks
from gridwire_accounts.models import CreatedWebhook, NewWebhook, Webhook, WholeAccount
from gridwire_core.clock import utc_now
from gridwire_gateway.access.guard import caller_of
from gridwire_gateway.access.keeper import Keeper
from gridwire_gateway.bodies import read_model, takes
from gridwire_gateway.context import gateway_of
from gridwire_gateway.problems import documented
from gridwire_schemas.base import Model

_DELIVERIES_OF_ONE = 1000


def _never_stored(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


router = APIRouter(
    prefix="/account",
    tags=["account"],
    # The guard has checked the key. This only puts it into the OpenAPI document.
    dependencies=[Depends(HTTPBearer(auto_error=False)), Depends(_never_stored)],
    responses=documented(401, 403, 404, 422, 429, 503),
)


class Key(Model):
    key: str
    """It is shown only now."""


class Webhooks(Model):
    items: list[Webhook]


class QueuedTest(Model):
    moment_id: str
    """Its outcome will be among the webhook's deliveries."""


class CodeSent(Model):
    minutes: int
    """How long the code works for."""
    tries: int


class Confirmation(Model):
    code: Annotated[str, Field(max_length=40)]


def keeper_of(request: Request) -> Keeper:
    keeper = gateway_of(request).keeper
    assert keeper is not None, "the guard refuses these routes where there are no accounts"
    return keeper


async def own_account(request: Request) -> WholeAccount:
    keeper = keeper_of(request)
    await keeper.save_usage()
    return await accounts.whole_account(keeper.database, gateway_of(request).settings, caller_of(request).account_id)


async def add_own_webhook(request: Request, new: NewWebhook) -> CreatedWebhook:
    caller = caller_of(request)
    return await webhooks.add_webhook(keeper_of(request).database, caller.account_id, new, most=caller.limits.webhooks)


@router.get("")
async def get_account(request: Request) -> WholeAccount:
    """All that is kept about the caller."""
    return await own_account(request)


@router.post("/key")
async def rotate_key(request: Request) -> Key:
    """Replace the key. The old one, its streams and its sign-ins end at once."""
    caller = caller_of(request)
    return Key(key=await keys.rotate(keeper_of(request).database, caller.account_id, caller.key_hash))


@router.get("/webhooks")
async def list_webhooks(request: Request) -> Webhooks:
    """The caller's webhooks, each with its latest deliveries."""
    return Webhooks(items=await webhooks.list_webhooks(keeper_of(request).database, caller_of(request).account_id))


@router.post("/webhooks", status_code=201, responses=documented(409), openapi_extra=takes(NewWebhook))
async def add_webhook(request: Request) -> CreatedWebhook:
    """Send moments to a public address."""
    return await add_own_webhook(request, await read_model(request, NewWebhook))


@router.get("/webhooks/{webhook_id}")
async def get_webhook(request: Request, webhook_id: str) -> Webhook:
    """One webhook, with up to 1,000 deliveries."""
    owner, wanted = caller_of(request).account_id, webhooks.parse_id(webhook_id)
    return (await webhooks.list_webhooks(keeper_of(request).database, owner, wanted, _DELIVERIES_OF_ONE))[0]


@router.delete("/webhooks/{webhook_id}", status_code=204)
async def remove_webhook(request: Request, webhook_id: str) -> None:
    """Remove a webhook, with its pending deliveries and its log."""
    owner = caller_of(request).account_id
    await webhooks.remove_webhook(keeper_of(request).database, owner, webhooks.parse_id(webhook_id))


@router.post("/webhooks/{webhook_id}/test", status_code=202)
async def test_webhook(request: Request, webhook_id: str) -> QueuedTest:
    """Send it a test message. One that was switched off is switched on again."""
    owner, wanted = caller_of(request).account_id, webhooks.parse_id(webhook_id)
    return QueuedTest(moment_id=await webhooks.queue_test(keeper_of(request).database, owner, wanted, utc_now()))


@router.post("/deletion", status_code=202, responses=documented(501, 502))
async def request_deletion(request: Request) -> CodeSent:
    """Mail a code that confirms the account's deletion."""
    await deletion.send_code(keeper_of(request).database, gateway_of(request).settings, caller_of(request).account_id)
    return CodeSent(minutes=deletion.CODE_MINUTES, tries=deletion.CODE_TRIES)


@router.post("/deletion/confirm", status_code=204, openapi_extra=takes(Confirmation))
async def confirm_deletion(request: Request) -> None:
    """Delete the account, with its key, webhooks, deliveries and counts. It cannot be undone."""
    confirmation = await read_model(request, Confirmation)
    await deletion.confirm(keeper_of(request).database, caller_of(request).account_id, confirmation.code)
