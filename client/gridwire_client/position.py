"""A reader's place in the change feed, and what each answer, frame and failure does to it."""

import logging
from collections.abc import Iterator

import httpx

from gridwire_client.base import parsed
from gridwire_client.calls import Call, changes_of
from gridwire_client.changes import Change, ChangePage
from gridwire_client.errors import (
    BadAnswer,
    CursorExpired,
    GridwireError,
    RateLimited,
    Unauthorized,
    Unavailable,
    warn,
)
from gridwire_client.event_stream import Frame
from gridwire_client.gateway import EVENT_STREAM, Answer, Gateway
from gridwire_client.models import MOST_ITEMS
from gridwire_client.problems import detail_of
from gridwire_client.retries import Retries

log = logging.getLogger("gridwire_client")

_LEAST_RECONNECT_SECONDS = 0.5


def latest(league: str) -> Call:
    return Call("GET", changes_of(league), {"cursor": "now"})


class Position:
    """The cursor never passes a change that has not been handed to the caller."""

    def __init__(self, gateway: Gateway, retries: Retries, call: Call, cursor: str | None) -> None:
        self.cursor = cursor
        self.caught_up = False
        self._gateway = gateway
        self._retries = retries
        self._call = call
        self._warned: set[str] = set()
        self._has_connected = False
        self._failures = 0
        self._reconnect_seconds = _LEAST_RECONNECT_SECONDS

    def begin(self) -> None:
        """Each loop over the feed has its own retries."""
        self._failures = 0

    def page_call(self) -> Call:
        return self._call.asking(cursor=self.cursor, limit=MOST_ITEMS)

    def stream_call(self) -> Call:
        return self._call.asking(cursor=self.cursor)

    def through_page(self, answer: Answer) -> Iterator[Change]:
        page, began_at = parsed(ChangePage, answer.body), self.cursor
        if page.next is not None and page.cursor == began_at:
            raise BadAnswer("The feed does not advance. A cache on the way may be ignoring the query.")
        self._warn(answer.warnings)
        for change in page.items:
            self.cursor = change.cursor
            yield change
        self.cursor, self.caught_up = page.cursor, page.next is None

    def connected(self, response: httpx.Response) -> None:
        if not response.headers.get("Content-Type", "").startswith(EVENT_STREAM):
            raise BadAnswer("The answer is not a stream of events.", status=response.status_code)
        self._has_connected = True
        self._warn(self._gateway.warnings(response))

    def through_frames(self, frames: Iterator[Frame]) -> Iterator[Change]:
        for frame in frames:
            self._raise_if_ending(frame)
            self._failures = 0
            if frame.retry_milliseconds is not None:
                self._reconnect_seconds = max(frame.retry_milliseconds / 1000, _LEAST_RECONNECT_SECONDS)
            if frame.data and frame.event in (None, "", "message"):
                change = parsed(Change, frame.data)
                self.cursor = change.cursor
                yield change
            elif frame.id:
                self.cursor = frame.id

    def _raise_if_ending(self, frame: Frame) -> None:
        if frame.event == "expired":
            raise CursorExpired(detail_of(frame.data or "", "The cursor has expired, so changes may have been missed."))
        if frame.event == "revoked":
            raise Unauthorized(self._gateway.redacted(detail_of(frame.data or "", "The key has been revoked.")))

    def pause(self, error: GridwireError) -> float | None:
        """The seconds until the next connection, or None to give up. A feed that has worked outlasts any outage."""
        failures, self._failures = self._failures, self._failures + 1
        if not self._has_connected:
            return self._retries.pause(self._call, error, failures)
        if not isinstance(error, Unavailable | RateLimited):
            return None
        seconds = self._retries.backoff(error, failures, self._reconnect_seconds)
        log.warning("The change feed resumes from %s in %.1f seconds. %s", self.cursor, seconds, error)
        return seconds

    def _warn(self, warnings: list[str]) -> None:
        for warning in warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                warn(warning)
