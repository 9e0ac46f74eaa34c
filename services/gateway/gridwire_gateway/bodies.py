"""Request bodies, read here since the framework would take in one of any size before looking at it."""

import asyncio
from typing import Any, TypeVar

from fastapi import HTTPException, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)

MOST_BYTES = 16_384
_SECONDS = 5
_MOST_ERRORS = 16


async def read_text(request: Request, most_bytes: int = MOST_BYTES) -> str:
    body = b""
    try:
        async with asyncio.timeout(_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > most_bytes:
                    raise HTTPException(413, f"The body may have up to {most_bytes:,} bytes.")
    except TimeoutError:
        raise HTTPException(408, f"The body did not arrive within {_SECONDS} seconds.") from None
    return body.decode("utf-8-sig", "replace")


async def read_model(
    request: Request, model: type[M], name: str = "body", most_bytes: int = MOST_BYTES, verbatim: bool = False
) -> M:
    """`name` stands for the whole of it in an error, whose words are pydantic's own if `verbatim`."""
    try:
        return model.model_validate_json(await read_text(request, most_bytes))
    except ValidationError as error:
        named = [
            {
                "loc": ("body", ".".join(map(str, one["loc"]))[:200] or name),
                "msg": one["msg"] if verbatim else one["msg"].removeprefix("Value error, "),
            }
            for one in error.errors()[:_MOST_ERRORS]
        ]
        raise RequestValidationError(named) from None


def takes(model: type[BaseModel]) -> dict[str, Any]:
    """For a route's `openapi_extra`. The model must be among `app.BODIES`."""
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
