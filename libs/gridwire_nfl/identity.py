"""Who a game is. Its id holds its week and teams, so upstream can rename a game, or repeat it under another name."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import ClassVar, Self

from gridwire_nfl.teams import FRANCHISES, franchise
from gridwire_nfl.weeks import game_type_of
from gridwire_schemas.games import Fixture, GameSummary

# No team has played twice within less than four days.
SAME_OUTING = timedelta(days=2)

Matchup = tuple[int, str, str, str]
"""Season, game type, away team and home team."""


@dataclass(frozen=True)
class Identity:
    """Teams are franchises here, whatever their code."""

    IDS_CHANGE: ClassVar[bool] = True

    game_id: str
    season: int
    week: int
    game_type: str
    away: str
    home: str
    gameday: date
    espn_id: str | None

    @classmethod
    def of(cls, game: Fixture | GameSummary) -> Self:
        """From the id, which is the one thing about a stored row that cannot have been altered."""
        season, week, away, home = parse_id(game.game_id)
        return cls(
            game.game_id, season, week, game.game_type, franchise(away), franchise(home), game.gameday, game.espn_id
        )

    @property
    def teams(self) -> frozenset[str]:
        return frozenset({self.away, self.home})

    @property
    def matchup(self) -> Matchup:
        """A team visits another once in a season's round, so this names a game even when it moves."""
        return self.season, self.game_type, self.away, self.home

    @property
    def neighbourhood(self) -> int:
        return self.season

    def clashes_with(self, other: "Identity") -> bool:
        """A team plays once a week, so the two cannot both be played as they stand."""
        same_time = self.week == other.week or abs(self.gameday - other.gameday) <= SAME_OUTING
        return self.season == other.season and same_time and bool(self.teams & other.teams)

    def has_sides_reversed(self, away: str, home: str) -> bool:
        """Whether another source's away and home teams are the other way round."""
        return franchise(away) == self.home or franchise(home) == self.away

    def may_have_been_called(self, game_id: str) -> bool:
        """The same visit in another week of the round, or a game of one of its teams in its week."""
        season, week, away, home = parse_id(game_id)
        same_visit = (season, game_type_of(season, week), franchise(away), franchise(home)) == self.matchup
        return same_visit or (week == self.week and self.has_a_team_of(game_id))

    def has_a_team_of(self, game_id: str) -> bool:
        season, _, away, home = parse_id(game_id)
        return season == self.season and bool({franchise(away), franchise(home)} & self.teams)

    def is_same_event(self, other: "Identity") -> bool:
        """ESPN's id alone does not say so, since some old games of other teams share one."""
        return self.espn_id is not None and (self.espn_id, self.teams) == (other.espn_id, other.teams)

    def could_repeat(self, other: "Identity") -> bool:
        """The two cannot both have a result."""
        return self.clashes_with(other) or self.is_same_event(other)

    def could_be(self, other: "Identity") -> bool:
        same_event = self.espn_id is not None and (self.season, self.espn_id) == (other.season, other.espn_id)
        return same_event or self.matchup == other.matchup or self.clashes_with(other)


def parse_id(game_id: str) -> tuple[int, int, str, str]:
    """Season, week, away team and home team."""
    season, week, away, home = game_id.split("_")
    return int(season), int(week), away, home


def codes_of(teams: frozenset[str]) -> list[str]:
    """Every code that these franchises go by."""
    return [*teams, *(code for code, today in FRANCHISES.items() if today in teams)]
