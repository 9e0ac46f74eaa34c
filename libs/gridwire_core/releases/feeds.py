"""Where a league's data comes from. It stands apart from the league's rules, which do no I/O."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from gridwire_core.feeds.days import DayFeed
from gridwire_core.releases import sources
from gridwire_core.releases.assembly import OfficialLane
from gridwire_core.releases.sources import Source
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings

if TYPE_CHECKING:
    from gridwire_core.feeds.transport import Transport


def _releases(runtime: Runtime, as_of: datetime | None) -> AbstractAsyncContextManager[Source]:
    return sources.open_source(runtime.settings, as_of)


@dataclass(frozen=True)
class Upstream:
    """An official lane, and the source of its files."""

    lane: OfficialLane
    open_source: Callable[[Runtime, datetime | None], AbstractAsyncContextManager[Source]] = _releases
    """It is given the date of a folder, if there is one. By default it is the league's releases on GitHub."""


@dataclass(frozen=True, kw_only=True)
class Feeds:
    official: Mapping[str, Upstream]
    """By lane."""
    live: Callable[["Transport", Settings], DayFeed]
    terms: str | None = None
    """What its operator must be told when it is switched on."""


@runtime_checkable
class Rereading(Protocol):
    """A source that reads only some games in each run."""

    def read_again(self, game_ids: Collection[str]) -> None:
        """Have the next look include these, for a repair."""
