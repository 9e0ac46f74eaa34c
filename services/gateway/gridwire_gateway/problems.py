"""Errors, as RFC 9457 problem details. A page's errors are pages."""

from http import HTTPStatus
from typing import Any

import structlog
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from gridwire_core.errors import Outage
from gridwire_gateway.feed import EXPIRED, CursorExpired
from gridwire_gateway.markup import render
from gridwire_gateway.pages.following import RETRYING
from gridwire_gateway.pages.mistakes import mistake_in, title_of
from gridwire_gateway.paths import league_at
from gridwire_schemas.base import Model

log = structlog.get_logger()

MEDIA_TYPE = "application/problem+json"


class BadParameter(Model):
    parameter: str
    detail: str


class Problem(Model):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[BadParameter] | None = None


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def bad_parameter(name: str, detail: str) -> RequestValidationError:
    return RequestValidationError([{"loc": ("query", name), "msg": detail}])


async def _answer(request: Request, status: int, detail: str, errors: list[BadParameter] | None = None) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, errors=errors)
    if request.scope["path"].startswith("/v1"):
        return Response(problem.model_dump_json(), status, media_type=MEDIA_TYPE)
    # Asking again could only repeat what a form has sent.
    retrying = RETRYING if (status >= 500 or status == 429) and request.method == "GET" else None
    league = league_at(request.scope["path"])
    mistakes = [mistake_in(request.query_params, error.parameter, error.detail, league) for error in errors or ()]
    title = title_of(status)
    return await render(
        request, "problem.html", status, problem=problem, title=title, mistakes=mistakes, following=retrying
    )


async def refusal(request: Request, error: HTTPException) -> Response:
    response = await _answer(request, error.status_code, error.detail)
    response.headers.update(error.headers or {})
    return response


async def unavailable(request: Request, detail: str) -> Response:
    response = await _answer(request, 503, detail)
    response.headers["Retry-After"] = "5"
    return response


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        errors = [BadParameter(parameter=str(one["loc"][1]), detail=one["msg"][:200]) for one in error.errors()]
        return await _answer(request, 422, "; ".join(f"{one.parameter}: {one.detail}" for one in errors), errors)

    app.exception_handler(HTTPException)(refusal)

    @app.exception_handler(CursorExpired)
    async def expired(request: Request, _error: CursorExpired) -> Response:
        return await _answer(request, 410, EXPIRED)

    @app.exception_handler(Outage)
    async def away(request: Request, _error: Outage) -> Response:
        return await unavailable(request, "The database is unavailable. Try again shortly.")

    @app.exception_handler(Exception)
    async def broken(request: Request, _error: Exception) -> Response:
        return await _answer(request, 500, "The gateway failed. Its log has the cause.")
