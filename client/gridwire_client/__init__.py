"""A typed client for a Gridwire gateway. The shapes of its answers are in `gridwire_client.models`."""

from gridwire_client.async_client import AsyncFeed, AsyncGridwire
from gridwire_client.changes import Change
from gridwire_client.client import Feed, Gridwire
from gridwire_client.errors import (
    BadAnswer,
    BadRequest,
    CursorExpired,
    Forbidden,
    GridwireError,
    GridwireWarning,
    NotFound,
    RateLimited,
    Unauthorized,
    Unavailable,
)
from gridwire_client.rows import Rows

__all__ = [
    "AsyncFeed",
    "AsyncGridwire",
    "BadAnswer",
    "BadRequest",
    "Change",
    "CursorExpired",
    "Feed",
    "Forbidden",
    "Gridwire",
    "GridwireError",
    "GridwireWarning",
    "NotFound",
    "RateLimited",
    "Rows",
    "Unauthorized",
    "Unavailable",
]
