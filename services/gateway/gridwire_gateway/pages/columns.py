"""Which stats each table shows, and the rates that follow from them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridwire_gateway.phrases import figure

Line = Mapping[str, Any]
"""A player's or a team's stats by name, for a game or added up."""


class Minimum(NamedTuple):
    """What it takes to be ranked by a rate."""

    stat: str
    per_game: float
    noun: str


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    title: str
    formula: Callable[[Line], float | None] | None = None
    """Without one, the key names a stat."""
    decimals: int | None = None
    minimum: Minimum | None = None
    written: Callable[[Any], str] | None = None
    """Where a sport has its own way to write the value."""
    lowest_first: bool = False

    def value(self, line: Line) -> float | None:
        amount: float | None = self.formula(line) if self.formula else line[self.key]
        return amount

    def text(self, line: Line) -> str:
        value = self.value(line)
        return self.written(value) if self.written and value is not None else figure(value, self.decimals)


@dataclass(frozen=True)
class Category:
    title: str
    columns: tuple[Column, ...]
    """The most wanted first, since a phone shows only those without scrolling."""
    brief: int
    """How many of them a box score has room for."""
    ranked_by: str
    scores_fantasy: bool = False

    @property
    def key(self) -> str:
        return self.title.lower()

    @property
    def brief_columns(self) -> tuple[Column, ...]:
        return self.columns[: self.brief]

    @property
    def main_column(self) -> Column:
        return next(column for column in self.columns if column.key == self.ranked_by)

    def involves(self, line: Line) -> bool:
        return any(line[column.key] for column in self.columns if not column.formula)

    def best_first(self, lines: Iterable[Line]) -> list[Line]:
        return sorted(lines, key=lambda line: -(self.main_column.value(line) or 0))

    def in_words(self, line: Line) -> str:
        counted = [column for column in self.brief_columns if not column.minimum and column.value(line)]
        return ", ".join(f"{column.text(line)}\N{NO-BREAK SPACE}{column.heading}" for column in counted)


def added(*stats: str) -> Callable[[Line], float | None]:
    return lambda line: None if any(line[stat] is None for stat in stats) else sum(line[stat] for stat in stats)


def _rate(key: str, heading: str, title: str, stat: str, minimum: Minimum, scale: int = 1) -> Column:
    def rate(line: Line) -> float | None:
        return scale * line[stat] / line[minimum.stat] if line[minimum.stat] and line[stat] is not None else None

    return Column(key, heading, title, rate, 1, minimum)


def _passer_rating(line: Line) -> float | None:
    counts = [line[stat] for stat in ("completions", "passing_yards", "passing_tds", "passing_interceptions")]
    if not line["attempts"] or None in counts:
        return None
    completed, yards, touchdowns, intercepted = (count / line["attempts"] for count in counts)
    parts = (5 * (completed - 0.3), (yards - 3) / 4, 20 * touchdowns, 2.375 - 25 * intercepted)
    return float(sum(min(max(part, 0), 2.375) for part in parts) / 6 * 100)


_PASSES = Minimum("attempts", 14, "attempts")
_CARRIES = Minimum("carries", 6.25, "carries")
_CATCHES = Minimum("receptions", 1.875, "catches")
_KICKS = Minimum("fg_att", 1, "attempts")
_PUNTS = Minimum("pt_att", 2.5, "punts")

GAMES = Column("games", "G", "Games", lambda line: line["games_played"] or line["games"])
POINTS = Column("points", "Pts", "Fantasy points", decimals=2)

PASSING = Category(
    "Passing",
    (
        Column("completions", "Cmp", "Completions"),
        Column("attempts", "Att", "Pass attempts"),
        Column("passing_yards", "Yds", "Passing yards"),
        Column("passing_tds", "TD", "Passing touchdowns"),
        Column("passing_interceptions", "Int", "Interceptions thrown"),
        Column("passer_rating", "Rate", "Passer rating", _passer_rating, 1, _PASSES),
        _rate("completion_percentage", "Cmp%", "Completion percentage", "completions", _PASSES, 100),
        _rate("yards_per_attempt", "Y/A", "Yards per attempt", "passing_yards", _PASSES),
        Column("sacks_suffered", "Sck", "Times sacked"),
    ),
    brief=6,
    ranked_by="passing_yards",
    scores_fantasy=True,
)
RUSHING = Category(
    "Rushing",
    (
        Column("carries", "Car", "Carries"),
        Column("rushing_yards", "Yds", "Rushing yards"),
        Column("rushing_tds", "TD", "Rushing touchdowns"),
        _rate("yards_per_carry", "Avg", "Yards per carry", "rushing_yards", _CARRIES),
        Column("rushing_first_downs", "1st", "Rushing first downs"),
        Column("rushing_fumbles_lost", "FL", "Fumbles lost on runs"),
    ),
    brief=4,
    ranked_by="rushing_yards",
    scores_fantasy=True,
)
RECEIVING = Category(
    "Receiving",
    (
        Column("receptions", "Rec", "Receptions"),
        Column("targets", "Tgt", "Targets"),
        Column("receiving_yards", "Yds", "Receiving yards"),
        Column("receiving_tds", "TD", "Receiving touchdowns"),
        _rate("yards_per_reception", "Avg", "Yards per reception", "receiving_yards", _CATCHES),
        Column("receiving_yards_after_catch", "YAC", "Yards after the catch"),
        Column("receiving_first_downs", "1st", "Receiving first downs"),
    ),
    brief=5,
    ranked_by="receiving_yards",
    scores_fantasy=True,
)
DEFENSE = Category(
    "Defense",
    (
        Column("def_tackles_combined", "Tkl", "Tackles"),
        Column("def_sacks", "Sack", "Sacks"),
        Column("def_tackles_for_loss", "TFL", "Tackles for loss"),
        Column("def_interceptions", "Int", "Interceptions"),
        Column("def_pass_defended", "PD", "Passes defended"),
        Column("def_fumbles_forced", "FF", "Forced fumbles"),
        Column("def_qb_hits", "Hits", "Quarterback hits"),
        Column("def_tds", "TD", "Defensive touchdowns"),
    ),
    brief=6,
    ranked_by="def_tackles_combined",
)
KICKING = Category(
    "Kicking",
    (
        Column("fg_made", "FG", "Field goals"),
        Column("fg_att", "FGA", "Field goal attempts"),
        Column("fg_long", "Long", "Longest field goal"),
        Column("pat_made", "XP", "Extra points"),
        Column("pat_att", "XPA", "Extra point attempts"),
        _rate("field_goal_percentage", "FG%", "Field goal percentage", "fg_made", _KICKS, 100),
        Column("long_field_goals", "50+", "Field goals of 50 yards or more", added("fg_made_50_59", "fg_made_60_")),
    ),
    brief=5,
    ranked_by="fg_made",
    scores_fantasy=True,
)
PUNTING = Category(
    "Punting",
    (
        Column("pt_att", "Punts", "Punts"),
        Column("pt_yards", "Yds", "Punting yards"),
        _rate("yards_per_punt", "Avg", "Yards per punt", "pt_yards", _PUNTS),
        Column("pt_inside_20", "In20", "Punts inside the 20"),
        Column("pt_long", "Long", "Longest punt"),
        _rate("net_yards_per_punt", "Net", "Net yards per punt", "pt_net_yards", _PUNTS),
    ),
    brief=5,
    ranked_by="pt_yards",
)
RETURNS = Category(
    "Returns",
    (
        Column("kickoff_returns", "KR", "Kickoff returns"),
        Column("kickoff_return_yards", "Yds", "Kickoff return yards"),
        Column("punt_returns", "PR", "Punt returns"),
        Column("punt_return_yards", "Yds", "Punt return yards"),
        Column("special_teams_tds", "TD", "Special-teams touchdowns"),
    ),
    brief=5,
    ranked_by="kickoff_return_yards",
)
FUMBLES = Category(
    "Fumbles",
    (
        Column("fumbles_total", "Fum", "Fumbles"),
        Column("fumbles_lost_total", "Lost", "Fumbles lost"),
        Column("fumble_recovery_opp", "Rec", "Opponents' fumbles recovered"),
    ),
    brief=3,
    ranked_by="fumbles_total",
)
FANTASY = Category(
    "Fantasy",
    (
        POINTS,
        Column("passing_yards", "Pass", "Passing yards"),
        Column("rushing_yards", "Rush", "Rushing yards"),
        Column("receptions", "Rec", "Receptions"),
        Column("receiving_yards", "Rec yds", "Receiving yards"),
        Column("touchdowns", "TD", "Offensive touchdowns", added("passing_tds", "rushing_tds", "receiving_tds")),
        Column("fg_made", "FG", "Field goals"),
    ),
    brief=1,
    ranked_by=POINTS.key,
)
CATEGORIES = (PASSING, RUSHING, RECEIVING, DEFENSE, KICKING, PUNTING, RETURNS, FUMBLES)
