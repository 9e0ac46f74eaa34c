"""Where each league beside the NFL gets its data."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwire_core.releases.feeds import Feeds


def feeds_of(league: str) -> "Feeds":
    """Imported only when it is asked for, so that a league that is off costs no process its decoders."""
    feeds: Feeds = import_module(f"gridwire_{league}.feeds").FEEDS
    return feeds
