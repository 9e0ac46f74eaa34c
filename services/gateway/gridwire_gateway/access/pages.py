"""Signing in, the account's page and the privacy page."""

import re
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from gridwire_accounts import accounts, deletion, keys, webhooks
from gridwire_accounts.errors import Refused
from gridwire_accounts.models import Format, NewWebhook
from gridwire_core.clock import utc_now
from gridwire_gateway.access.forms import Form, field, read_form, set_cookie, token_for
from gridwire_gateway.access.guard import COOKIE, DISABLED, SIGN_IN, caller_of
from gridwire_gateway.access.refusals import STATUSES, as_http
from gridwire_gateway.api.account import add_own_webhook, keeper_of, own_account
from gridwire_gateway.context import gateway_of
from gridwire_gateway.markup import render
from gridwire_schemas.envelope import describe
from gridwire_schemas.moments import KINDS

router = APIRouter()

_FORM_COOKIE = "gridwire_form"
# A path on this site. Browsers take `//host` and `/\host` for another.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]{0,500}")
_SIGNED_IN_SECONDS = int(keys.SIGN_IN_LASTS.total_seconds())


async def _private(request: Request, name: str, status: int = 200, **context: Any) -> Response:
    response = await render(request, f"account/{name}.html", status, **context)
    response.headers["Cache-Control"] = "no-store"
    response.headers["Content-Security-Policy"] += "; frame-ancestors 'none'"
    return response


@router.get("/privacy")
async def privacy_page(request: Request) -> Response:
    periods = {"usage_days": accounts.USAGE_DAYS, "sign_in_days": keys.SIGN_IN_LASTS.days}
    settings = gateway_of(request).settings
    periods |= {"delivery_days": settings.retention_days, "code_minutes": deletion.CODE_MINUTES}
    return await render(request, "account/privacy.html", can_mail=bool(settings.smtp_url), **periods)


@router.get(SIGN_IN)
async def sign_in_page(request: Request) -> Response:
    return await _sign_in_form(request, request.query_params.get("next", ""))


async def _sign_in_form(request: Request, wanted: str, status: int = 200, problem: str | None = None) -> Response:
    cookie = request.cookies.get(_FORM_COOKIE) or secrets.token_urlsafe(32)
    response = await _private(request, "sign_in", status, token=token_for(cookie), next=wanted[:500], problem=problem)
    set_cookie(request, response, _FORM_COOKIE, cookie)
    return response


@router.post(SIGN_IN)
async def sign_in(request: Request) -> Response:
    form, keeper = await read_form(request, _FORM_COOKIE), keeper_of(request)
    wanted, caller = field(form, "next"), await keeper.caller(keys.hashed(field(form, "key")))
    if caller is None:
        return await _sign_in_form(request, wanted, 401, "That key is unknown, or no longer in force.")
    if caller.is_disabled:
        return await _sign_in_form(request, wanted, 403, DISABLED)
    response = RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else "/account", 303)
    set_cookie(request, response, COOKIE, await keys.sign_in(keeper.database, caller), _SIGNED_IN_SECONDS)
    return response


@router.get("/account")
async def account_page(request: Request) -> Response:
    return await _account(request)


async def _account(request: Request, status: int = 200, cookie: str | None = None, **news: Any) -> Response:
    token = token_for(cookie or request.cookies.get(COOKIE, ""))
    choices = {"kinds": [kind for kind in KINDS if kind != "retraction"], "formats": get_args(Format)}
    return await _private(
        request, "account", status, account=await own_account(request), token=token, **choices, **news
    )


@router.post("/account")
async def act(request: Request) -> Response:
    form = await read_form(request, COOKIE)
    if (action := _ACTIONS.get(field(form, "action"))) is None:
        raise HTTPException(422, "That form asks for nothing that can be done here.")
    try:
        return await action(request, form)
    except tuple(STATUSES) as error:
        return await _account(request, as_http(error).status_code, problem=str(error))


async def _sign_out(request: Request, _form: Form) -> Response:
    await keys.sign_out(keeper_of(request).database, request.cookies[COOKIE])
    response = RedirectResponse(SIGN_IN, 303)
    response.delete_cookie(COOKIE)
    return response


async def _rotate(request: Request, _form: Form) -> Response:
    """Every browser is signed out, and this one is signed in again with the new key."""
    keeper, caller = keeper_of(request), caller_of(request)
    key = await keys.rotate(keeper.database, caller.account_id, caller.key_hash)
    cookie = await keys.sign_in(keeper.database, await keeper.caller(keys.hashed(key)) or caller)
    response = await _account(request, cookie=cookie, notice="This is your new key. It is shown only now.", secret=key)
    set_cookie(request, response, COOKIE, cookie, _SIGNED_IN_SECONDS)
    return response


async def _add_webhook(request: Request, form: Form) -> Response:
    lists = {name: field(form, name).replace(",", " ").split() for name in ("teams", "player_ids")}
    chosen = {"format": field(form, "format") or None, "opponents": "opponents" in form, "kinds": form.get("kinds", [])}
    try:
        new = NewWebhook.model_validate({"url": field(form, "url"), **lists, **chosen})
    except ValidationError as error:
        raise Refused(describe(error).replace("Value error, ", "")) from None
    made = await add_own_webhook(request, new)
    return await _account(request, 201, notice="Added. This is its signing secret, shown only now.", secret=made.secret)


async def _test_webhook(request: Request, form: Form) -> Response:
    webhook_id = webhooks.parse_id(field(form, "webhook"))
    await webhooks.queue_test(keeper_of(request).database, caller_of(request).account_id, webhook_id, utc_now())
    return RedirectResponse("/account#webhooks", 303)


async def _remove_webhook(request: Request, form: Form) -> Response:
    webhook_id = webhooks.parse_id(field(form, "webhook"))
    await webhooks.remove_webhook(keeper_of(request).database, caller_of(request).account_id, webhook_id)
    return RedirectResponse("/account#webhooks", 303)


async def _ask_for_deletion(request: Request, _form: Form) -> Response:
    await deletion.send_code(keeper_of(request).database, gateway_of(request).settings, caller_of(request).account_id)
    return RedirectResponse("/account#deletion", 303)


async def _confirm_deletion(request: Request, form: Form) -> Response:
    await deletion.confirm(keeper_of(request).database, caller_of(request).account_id, field(form, "code"))
    response = await _private(request, "deleted")
    response.delete_cookie(COOKIE)
    return response


_ACTIONS: dict[str, Callable[[Request, Form], Awaitable[Response]]] = {
    "sign_out": _sign_out,
    "rotate": _rotate,
    "add_webhook": _add_webhook,
    "test_webhook": _test_webhook,
    "remove_webhook": _remove_webhook,
    "ask_for_deletion": _ask_for_deletion,
    "confirm_deletion": _confirm_deletion,
}
