"""The status that each of an account's refusals is answered with."""

import math

from fastapi import FastAPI, HTTPException, Request, Response

from gridwire_accounts.errors import AtLimit, MailFailed, NoMailServer, NotFound, Refused, TooSoon
from gridwire_gateway.problems import refusal

STATUSES: dict[type[Exception], int] = {
    NotFound: 404,
    AtLimit: 409,
    Refused: 422,
    TooSoon: 429,
    NoMailServer: 501,
    MailFailed: 502,
}


def as_http(error: Exception) -> HTTPException:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    wait = {"Retry-After": str(math.ceil(error.seconds))} if isinstance(error, TooSoon) else None
    return HTTPException(status, str(error), wait)


def handle_refusals(app: FastAPI) -> None:
    async def refuse(request: Request, error: Exception) -> Response:
        return await refusal(request, as_http(error))

    for kind in STATUSES:
        app.add_exception_handler(kind, refuse)
