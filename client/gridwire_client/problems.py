"""An answer that is not a success, as an error."""

from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
from pydantic import ValidationError

from gridwire_client import errors
from gridwire_client.base import Model
from gridwire_client.calls import Call

_BY_STATUS: dict[int, type[errors.GridwireError]] = {
    401: errors.Unauthorized,
    403: errors.Forbidden,
    404: errors.NotFound,
    408: errors.Unavailable,
    429: errors.RateLimited,
}


class _BadParameter(Model):
    parameter: str
    detail: str


class _Problem(Model):
    """As little as is needed, since a proxy may answer in the gateway's place."""

    detail: str
    errors: list[_BadParameter] | None = None


def error_of(call: Call, response: httpx.Response, redact: Callable[[str], str]) -> errors.GridwireError:
    status = response.status_code
    problem = _problem(response)
    return _kind(call, status)(
        redact(problem.detail),
        status=status,
        parameters={redact(one.parameter): redact(one.detail) for one in problem.errors or []},
        retry_after=_seconds(response.headers.get("Retry-After", "")),
    )


def detail_of(text: str, otherwise: str) -> str:
    """What an event that ends a stream gives as its reason."""
    try:
        return _Problem.model_validate_json(text).detail
    except ValidationError:
        return otherwise


def _kind(call: Call, status: int) -> type[errors.GridwireError]:
    if status == 410 and call.path.endswith("/changes"):
        return errors.CursorExpired
    if status >= 500:
        return errors.Unavailable
    return _BY_STATUS.get(status, errors.BadRequest if status >= 400 else errors.BadAnswer)


def _problem(response: httpx.Response) -> _Problem:
    if response.has_redirect_location:
        target = response.headers["Location"]
        return _Problem(detail=f"The answer redirects to {target}. Redirects are not followed: give the final address.")
    try:
        return _Problem.model_validate_json(response.content)
    except ValidationError:
        return _Problem(detail=f"The answer was {response.status_code} {response.reason_phrase}".strip() + ".")


def _seconds(retry_after: str) -> float | None:
    """`Retry-After` is a number of seconds, or a date."""
    if retry_after.isascii() and retry_after.replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
