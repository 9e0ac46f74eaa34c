"""What can go wrong, named for what the caller can do about it."""

import inspect
import warnings
from collections.abc import Mapping


class GridwireError(Exception):
    """The base of every error that comes from the gateway, or from the way to it."""

    def __init__(
        self,
        detail: str,
        *,
        status: int | None = None,
        parameters: Mapping[str, str] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.status = status
        """The HTTP status, where the error came as one."""
        self.parameters = dict(parameters or {})
        """What is wrong with each parameter that was refused."""
        self.retry_after = retry_after
        """The seconds that the gateway asked to be left alone for."""


class BadRequest(GridwireError):
    """The gateway refuses the request as it stands."""


class Unauthorized(GridwireError):
    """The key is missing, wrong or revoked."""


class Forbidden(GridwireError):
    """The key may not do this."""


class NotFound(GridwireError):
    """There is no such thing, or the gateway has no such route."""


class CursorExpired(GridwireError):
    """Changes may have been missed. Take `latest_cursor()`, read the data again, and resume from that cursor."""


class RateLimited(GridwireError):
    """The key is over its limit, and waiting did not help or would take too long."""


class Unavailable(GridwireError):
    """The gateway failed, is busy or cannot be reached. It may work later."""


class NotConnected(Unavailable):
    """No connection was made, so the request had no effect."""


class BadAnswer(GridwireError):
    """What answered does not speak as a Gridwire gateway does."""


class GridwireWarning(UserWarning):
    """The gateway ignored a part of the request, or has nothing under a name in it."""


def warn(text: str) -> None:
    """Warn from the caller's own line, since Python shows a warning once for each line that gives it."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, GridwireWarning, stacklevel=level)
