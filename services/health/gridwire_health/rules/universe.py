"""The games that should exist, from the providers' schedules alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from gridwire_core.league import League
from gridwire_schemas.any_league import AnySighting
from gridwire_schemas.attestations import Score
from gridwire_schemas.games import CALLED_OFF, Status
from gridwire_schemas.leagues import POSTSEASON
from gridwire_schemas.observations import WITNESS

Matchup = tuple[object, ...]


@dataclass(frozen=True)
class Seen:
    provider: str
    game: AnySighting
    listed: bool
    observation_id: str
    first_seen_at: datetime
    dated: bool = True
    """False for a folder that was given no date, which may be old."""


@dataclass(frozen=True)
class Expectation:
    by_provider: dict[str, Seen]
    omitted_by: list[str]
    """Providers whose schedule covers this game's week and does not have it."""
    unneeded: bool = False
    """Its series was decided without it, and the official schedule has dropped it."""

    @property
    def game(self) -> AnySighting:
        """Where they disagree on the day, the later one counts: one of them has yet to hear of a move."""
        return max(self.by_provider.values(), key=lambda s: (s.listed, s.game.gameday, s.provider != WITNESS)).game

    @property
    def official(self) -> Seen | None:
        return next((seen for provider, seen in self.by_provider.items() if provider != WITNESS), None)

    @property
    def called_off(self) -> bool:
        games = [seen.game for seen in self.by_provider.values()]
        if any(game.status is Status.FINAL for game in games):
            return False
        return self.unneeded or any(game.status in CALLED_OFF and game.gameday >= self.game.gameday for game in games)

    def __str__(self) -> str:
        return "; ".join(
            f"{provider} {'lists' if seen.listed else 'once listed'} "
            f"{seen.game.game_id} on {seen.game.gameday} as {seen.game.status}"
            for provider, seen in sorted(self.by_provider.items())
        )


def with_contests(league: League, sightings: Sequence[Seen], withdrawn: Collection[str]) -> list[Seen]:
    """Marks a visit that the official schedule lists in two weeks with two scores.

    A row that turns blank keeps its last score, which stops counting once the other row is a final again.
    """
    rows: dict[tuple[Matchup, Status], list[AnySighting]] = defaultdict(list)
    for seen in sightings:
        scored = seen.provider != WITNESS and seen.game.home_score is not None
        if scored and seen.listed and seen.dated and seen.game.game_id not in withdrawn:
            rows[league.identity(seen.game).matchup, seen.game.status].append(seen.game)
    contested = [game for its in rows.values() if len({(g.away_score, g.home_score) for g in its}) > 1 for game in its]
    return [
        replace(seen, game=seen.game.model_copy(update={"contested": True})) if seen.game in contested else seen
        for seen in sightings
    ]


def expected_games(league: League, sightings: Iterable[Seen]) -> dict[Matchup, Expectation]:
    """By matchup, so that a game that has moved is one game."""
    best: dict[Matchup, dict[str, Seen]] = defaultdict(dict)
    covered: set[tuple[object, ...]] = set()
    for seen in sorted(sightings, key=lambda s: (s.listed, s.game.status is Status.FINAL, s.game.gameday)):
        best[league.identity(seen.game).matchup][seen.provider] = seen
        covered.add(_reach(seen.provider, seen.game))
    providers = (league.provider, WITNESS)
    official = [its[league.provider] for its in best.values() if league.provider in its]
    playoff_results = [
        (league.identity(game), Score(away=game.away_score, home=game.home_score))
        for game in (seen.game for seen in official if seen.game.game_type == POSTSEASON)
        if game.away_score is not None and game.home_score is not None
    ]
    dropped = (league.identity(seen.game) for seen in official if not seen.listed)
    unneeded = {game.matchup for game in dropped if league.is_unneeded(game, playoff_results)}
    expected = {}
    for matchup, by_provider in best.items():
        game = Expectation(by_provider, []).game
        silent = [
            p for p in providers if _reach(p, game) in covered and not (p in by_provider and by_provider[p].listed)
        ]
        expected[matchup] = Expectation(by_provider, silent, matchup in unneeded)
    return expected


def _reach(provider: str, game: AnySighting) -> tuple[object, ...]:
    """The official schedule comes a season at a time, and ESPN's a week or a day at a time."""
    return provider, game.season, (game.week or game.gameday) if provider == WITNESS else None
