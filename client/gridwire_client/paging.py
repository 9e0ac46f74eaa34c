"""Gathering a list's pages."""

from typing import Generic

from gridwire_client.base import Model, parsed
from gridwire_client.calls import Call
from gridwire_client.errors import BadAnswer, warn
from gridwire_client.gateway import Answer
from gridwire_client.models import MOST_ITEMS
from gridwire_client.rows import M, Rows


class _Page(Model, Generic[M]):
    items: list[M]
    next: str | None
    warnings: list[str] | None = None


class Pages(Generic[M]):
    """Send each `wanted` call and `add` its answer, until none is wanted."""

    def __init__(self, call: Call, model: type[M], limit: int | None, cursor: str | None) -> None:
        if limit is not None and limit < 1:
            raise ValueError("limit must be at least 1, or None for every row.")
        self.rows = Rows(model)
        self._call = call
        self._limit = limit
        self._cursors = {cursor}
        self.wanted: Call | None = self._page_at(cursor)

    def add(self, answer: Answer) -> None:
        page = parsed(_Page[self.rows.model], answer.body)  # type: ignore[name-defined]
        self.rows.extend(page.items)
        self.rows.next = page.next
        for warning in [*(page.warnings or []), *answer.warnings]:
            if warning not in self.rows.warnings:
                self.rows.warnings.append(warning)
                warn(warning)
        if page.next is None or (self._limit is not None and len(self.rows) >= self._limit):
            self.wanted = None
            return
        if page.next in self._cursors:
            raise BadAnswer("The pages go round in a circle. A cache on the way may be ignoring the query.")
        self._cursors.add(page.next)
        self.wanted = self._page_at(page.next)

    def _page_at(self, cursor: str | None) -> Call:
        size = MOST_ITEMS if self._limit is None else min(MOST_ITEMS, self._limit - len(self.rows))
        return self._call.asking(limit=size, cursor=cursor)
