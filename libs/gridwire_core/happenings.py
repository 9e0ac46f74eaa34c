"""What a game shows to have happened, each thing under a key that its live and official tellings share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.games import Status


@dataclass(frozen=True)
class Happening:
    key: str
    kind: str
    text: str
    away_score: int | None
    home_score: int | None
    team: str | None = None
    player_ids: list[str] = field(default_factory=list)
    qtr: int | None = None
    clock: str | None = None
    play_id: int | None = None


def score_line(game: AnyGame, away_score: int | None, home_score: int | None) -> str:
    if away_score is None or home_score is None:
        return f"{game.away.team} at {game.home.team}"
    return f"{game.away.team} {away_score}, {game.home.team} {home_score}"


def of_the_result(game: AnyGame, key: str, kind: str, title: str, more: str = "") -> Happening:
    away, home = game.away.score, game.home.score
    return Happening(key, kind, f"{title}: {score_line(game, away, home)}. {more}".strip(), away, home)


def start(game: AnyGame, title: str) -> Happening:
    return Happening("kickoff", "kickoff", f"{title}: {score_line(game, None, None)}.", 0, 0, qtr=1)


def ends_of_periods(game: AnyGame, ended: int, title_of: Callable[[int], str]) -> Iterator[Happening]:
    """Of the first `ended` periods."""
    for period in range(1, ended + 1):
        sides = (game.away.periods, game.home.periods)
        away, home = (sum(periods[:period]) if len(periods) >= period else None for periods in sides)
        text = f"{title_of(period)}: {score_line(game, away, home)}."
        yield Happening(f"period_end:{period}", "period_end", text, away, home, qtr=period)


def final(game: AnyGame, title: str) -> list[Happening]:
    """None unless the game is over."""
    if game.status is not Status.FINAL or None in (game.away.score, game.home.score):
        return []
    return [of_the_result(game, f"final:{game.away.score}-{game.home.score}", "final", title)]
