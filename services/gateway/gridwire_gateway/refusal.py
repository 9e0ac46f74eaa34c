"""An error's answer, outside a route."""

from inspect import isawaitable

from fastapi import Request, Response
from starlette.exceptions import HTTPException


async def refusal(request: Request, error: HTTPException) -> Response:
    answer = request.app.exception_handlers[HTTPException](request, error)
    assert isawaitable(answer)
    response: Response = await answer
    return response
