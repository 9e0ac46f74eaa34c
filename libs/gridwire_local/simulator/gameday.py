"""The demo's Sunday. Time is counted in games: one unit is the length of a game."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League, Match
from gridwire_local.simulator.server import Upstream
from gridwire_local.simulator.team_tables import team_tables
from gridwire_nfl.weeks import current_season

EARLY_KICKOFF, LATE_KICKOFF, RELEASE, CORRECTION = 0.05, 0.25, 1.35, 1.5
_WEEK = 3


class GameDay:
    """Two weeks are already official, and the third is about to be played."""

    def __init__(self, upstream: Upstream, now: datetime, teams: int = 16, seed: int = 7) -> None:
        # Schedules have no seconds, and a kickoff rounded down would make games overdue early.
        kickoff = (now + timedelta(minutes=1)).astimezone(UTC).replace(second=0, microsecond=0)
        opening = kickoff - timedelta(weeks=_WEEK - 1)
        self.league = League(seed, current_season(opening), teams, _WEEK, opening)
        self.today = self.league.week(_WEEK)
        self.overtime_game, self.corrected_game, *_, self.game_without_box = self.today
        self.overtime_game.goes_to_overtime = True
        self._upstream = upstream
        self._shown: dict[Match, int | None] = {}
        self._script: list[tuple[float, Callable[[], str]]] = [
            (EARLY_KICKOFF, lambda: "The early games kick off."),
            (LATE_KICKOFF, lambda: "The late games kick off."),
            (EARLY_KICKOFF + 1, lambda: f"The early games are final. {self.overtime_game.game_id} went to overtime."),
            (LATE_KICKOFF + 1, lambda: "Every game is final, on live figures."),
            (RELEASE, self._release),
            (CORRECTION, self._correct),
        ]
        earlier = [match for match in self.league.matches if match.week < _WEEK]
        upstream.release(nflverse.tables(self.league, earlier))
        upstream.release(team_tables(self.league, earlier))
        for match in earlier:
            upstream.show(espn.summary(match, len(match.snaps)))
        self.advance(0)

    @property
    def over(self) -> bool:
        return not self._script

    def advance(self, time: float) -> list[str]:
        """Bring the upstreams to this time, and say what has happened since the last."""
        for at, match in enumerate(self.today):
            played = time - (EARLY_KICKOFF if at < len(self.today) * 0.6 else LATE_KICKOFF)
            plays = None if played < 0 else min(round(played * len(match.snaps)), len(match.snaps))
            if self._shown.get(match, -1) != plays:
                self._shown[match] = plays
                self._upstream.show(espn.summary(match, plays))
        news = []
        while self._script and self._script[0][0] <= time:
            news.append(self._script.pop(0)[1]())
        return news

    def _official(self) -> nflverse.Tables:
        tables = nflverse.tables(self.league, self.league.matches)
        tables.drop(self.game_without_box.game_id, "player_stats", "team_stats", "plays")
        return tables

    def _release(self) -> str:
        self._upstream.release(self._official())
        self._upstream.release(team_tables(self.league, self.league.matches))
        return f"The games swap to the official release, which has no box score for {self.game_without_box.game_id}."

    def _correct(self) -> str:
        tables = self._official()
        line = tables.correct_rushing(self.corrected_game.game_id, -3)
        self._upstream.release(tables)
        return (
            f"A correction takes 3 rushing yards from {line['player_display_name']} in {self.corrected_game.game_id}."
        )
