"""Geometry for the field, the drive chart and the win-probability chart. The away team's end is on the left."""

from dataclasses import dataclass

from gridwire_schemas.games import Drive, Game, GameSummary, Play

_QUARTER_SECONDS = 900


def across(game: GameSummary, team: str | None, yardline_100: int) -> int:
    """Yards from the left goal line."""
    return min(max(yardline_100 if team == game.home.team else 100 - yardline_100, 0), 100)


@dataclass(frozen=True)
class Ball:
    spot: int
    line_to_gain: int | None
    heading: int
    """1 to the right, and -1 to the left."""


def ball(game: GameSummary) -> Ball | None:
    now = game.situation
    if now is None or now.possession is None or now.yardline_100 is None:
        return None
    goal = across(game, now.possession, now.yardline_100 - now.ydstogo) if now.ydstogo else None
    return Ball(across(game, now.possession, now.yardline_100), goal, -1 if now.possession == game.home.team else 1)


def drive_span(game: Game, drive: Drive) -> tuple[int, int] | None:
    """Where it began and where it ended, or has got to."""
    if drive.start_yardline_100 is None:
        return None
    end = drive.start_yardline_100 - (drive.yards or 0) if drive.end_yardline_100 is None else drive.end_yardline_100
    return across(game, drive.team, drive.start_yardline_100), across(game, drive.team, end)


@dataclass(frozen=True)
class Curve:
    points: str
    """In a box of 100 by 100, with a certain home win at the top."""
    quarters: list[tuple[int, float]]
    """Each quarter, and where it starts."""
    home_range: tuple[float, float]
    """The home team's lowest and highest chance."""


def win_probability(game: Game) -> Curve | None:
    timed = [
        (at, play.home_wp) for play in game.plays if play.home_wp is not None and (at := _elapsed(play)) is not None
    ]
    if game.basis != "official" or len(timed) < 10:
        return None
    # Overtime is shorter than a quarter in some seasons, so its clock is closed up against regulation's end.
    gap = min((at for at, _ in timed if at >= 4 * _QUARTER_SECONDS + 1), default=0) - 4 * _QUARTER_SECONDS
    timed = [(at - gap if at > 4 * _QUARTER_SECONDS else at, chance) for at, chance in timed]
    length = max(4 * _QUARTER_SECONDS, *(at for at, _ in timed))
    points = " ".join(f"{100 * at / length:.2f},{100 * (1 - chance):.1f}" for at, chance in timed)
    starts = [(number + 1, 100 * number * _QUARTER_SECONDS / length) for number in range(5)]
    chances = [chance for _, chance in timed]
    return Curve(points, [(number, start) for number, start in starts if start < 100], (min(chances), max(chances)))


def _elapsed(play: Play) -> int | None:
    minutes, _, seconds = (play.clock or "").partition(":")
    if play.qtr is None or not (minutes.isdecimal() and seconds.isdecimal()):
        return None
    return play.qtr * _QUARTER_SECONDS - int(minutes) * 60 - int(seconds)
