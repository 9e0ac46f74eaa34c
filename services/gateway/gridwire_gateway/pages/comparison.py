"""The two teams' totals, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwire_gateway.pages.columns import Column, Line, added
from gridwire_gateway.pages.revisions import Revisions
from gridwire_gateway.phrases import figure, minutes
from gridwire_schemas.games import Game, Side

_snaps = added("attempts", "sacks_suffered", "carries")


def _net_passing(line: Line) -> float | None:
    if line["passing_yards"] is None or line["sack_yards_lost"] is None:
        return None
    # Upstream has written a sack's yards with either sign.
    return int(line["passing_yards"] - abs(line["sack_yards_lost"]))


def _total_yards(line: Line) -> float | None:
    passing = _net_passing(line)
    return None if passing is None or line["rushing_yards"] is None else passing + int(line["rushing_yards"])


def _yards_per_play(line: Line) -> float | None:
    yards, snaps = _total_yards(line), _snaps(line)
    return yards / snaps if yards is not None and snaps else None


_TOTALS = (
    Column("total_yards", "", "Total yards", _total_yards),
    Column("net_passing_yards", "", "Passing, less sacks", _net_passing),
    Column("rushing_yards", "", "Rushing"),
    Column("plays", "", "Plays", _snaps),
    Column("yards_per_play", "", "Yards per play", _yards_per_play, 1),
    Column("first_downs", "", "First downs, pass or run", added("passing_first_downs", "rushing_first_downs")),
    Column("turnovers", "", "Turnovers", added("passing_interceptions", "fumbles_lost_total")),
    Column("sacks_suffered", "", "Sacks allowed"),
    Column("penalties", "", "Penalties"),
    Column("penalty_yards", "", "Penalty yards"),
)


@dataclass(frozen=True)
class Figure:
    amount: float | None
    text: str
    was: str | None = None


_UNKNOWN = Figure(None, figure(None))


@dataclass(frozen=True)
class Compared:
    title: str
    away: Figure
    home: Figure

    @property
    def away_share(self) -> float | None:
        """In hundredths of the two together."""
        if self.away.amount is None or self.home.amount is None:
            return None
        away, home = max(self.away.amount, 0), max(self.home.amount, 0)
        return round(100 * away / (away + home), 1) if away + home else None


def compared(game: Game, revisions: Revisions) -> list[Compared]:
    """Without the rows that are known of neither team."""
    return [row for row in _rows(game, revisions) if (row.away.amount, row.home.amount) != (None, None)]


def _rows(game: Game, revisions: Revisions) -> Iterator[Compared]:
    for column in _TOTALS:
        yield Compared(column.title, _total(column, game.away, revisions), _total(column, game.home, revisions))
    yield Compared("Third downs", _third_downs(game, game.away), _third_downs(game, game.home))
    yield Compared("Possession", _possession(game, game.away), _possession(game, game.home))


def _total(column: Column, side: Side, revisions: Revisions) -> Figure:
    if side.stats is None:
        return _UNKNOWN
    line = vars(side.stats)
    earlier, text = revisions.earlier("teams", side.team, line), column.text(line)
    was = column.text(earlier) if earlier else text
    return Figure(column.value(line), text, was if was != text else None)


def _third_downs(game: Game, side: Side) -> Figure:
    tries = [
        play
        for play in game.plays
        if (play.posteam, play.down) == (side.team, 3) and play.play_type in ("pass", "run", "qb_kneel", "qb_spike")
    ]
    # Live plays do not say which gained a first down.
    if not tries or all(play.first_down is None for play in tries):
        return _UNKNOWN
    # A first down that a penalty gave is not a conversion.
    gained = sum(bool(play.first_down) and (play.yards_gained or 0) >= (play.ydstogo or 0) for play in tries)
    return Figure(gained / len(tries), f"{gained}/{len(tries)}")


def _possession(game: Game, side: Side) -> Figure:
    drives = [drive for drive in game.drives if drive.team == side.team]
    if not drives or any(drive.play_count and drive.seconds is None for drive in drives):
        return _UNKNOWN
    seconds = sum(drive.seconds or 0 for drive in drives)
    return Figure(seconds, minutes(seconds))
