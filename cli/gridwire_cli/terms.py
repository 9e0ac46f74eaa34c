"""What a provider allows, said whenever its league is run."""

from collections.abc import Iterable

from gridwire_cli.terminal import warn
from gridwire_leagues.feeds import feeds_of
from gridwire_schemas.base import NFL


def say_terms(leagues: Iterable[str]) -> None:
    for terms in filter(None, (feeds_of(league).terms for league in leagues if league != NFL)):
        warn(terms)
