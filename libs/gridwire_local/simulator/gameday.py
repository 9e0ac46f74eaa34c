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
_INJURY_NEWS = 0.2
# Longer than the largest step that the demo takes, so that it is seen at any speed.
_REVIEW_LASTS = 0.06


class GameDay:
    """Two weeks are already official, and the third is about to be played."""

    def __init__(self, upstream: Upstream, now: datetime, teams: int = 16, seed: int = 7) -> None:
        # Schedules have no seconds, and a kickoff rounded down would make games overdue early.
        kickoff = (now + timedelta(minutes=1)).astimezone(UTC).replace(second=0, microsecond=0)
        opening = kickoff - timedelta(weeks=_WEEK - 1)
        self.league = League(seed, current_season(opening), teams, _WEEK, opening)
        self.settings, self.seasons = upstream.settings, [self.league.season]
        self.today = self.league.week(_WEEK)
        self.overtime_game, self.corrected_game, *_, self.game_without_box = self.today
        self.overtime_game.goes_to_overtime = True
        self._upstream = upstream
        self._shown: dict[Match, tuple[int | None, bool]] = {}
        reviewed = self.corrected_game
        self._miscalled_at = EARLY_KICKOFF + reviewed.close_call / len(reviewed.snaps)
        self._script: list[tuple[float, Callable[[], str]]] = [
            (_INJURY_NEWS, self._rule_out),
            (self._miscalled_at, lambda: f"A touchdown in {reviewed.game_id} is under review."),
            (self._miscalled_at + _REVIEW_LASTS, lambda: "The touchdown is overturned, and its moment retracted."),
            (EARLY_KICKOFF, lambda: "The early games kick off."),
            (LATE_KICKOFF, lambda: "The late games kick off."),
            (EARLY_KICKOFF + 1, lambda: f"The early games are final. {self.overtime_game.game_id} went to overtime."),
            (LATE_KICKOFF + 1, lambda: "Every game is final, on live figures."),
            (RELEASE, self._release),
            (CORRECTION, self._correct),
        ]
        self._script.sort(key=lambda step: step[0])
        earlier = self._earlier = [match for match in self.league.matches if match.week < _WEEK]
        upstream.release(self._tables(earlier, with_injury_news=False))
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
            under_review = match is self.corrected_game and 0 <= time - self._miscalled_at < _REVIEW_LASTS
            shown = (match.close_call if under_review else plays, under_review)
            if self._shown.get(match) != shown:
                self._shown[match] = shown
                self._upstream.show(espn.summary(match, *shown) | espn.inactives(match))
        news = []
        while self._script and self._script[0][0] <= time:
            news.append(self._script.pop(0)[1]())
        return news

    def _tables(self, played: list[Match], with_injury_news: bool = True) -> nflverse.Tables:
        tables = nflverse.tables(self.league, played)
        club = self.game_without_box.home
        entry = {"season": self.league.season, "week": _WEEK, "team": club.code, "report_primary_injury": "Ankle"}
        entry |= {"gsis_id": club.inactive.player_id, "full_name": club.inactive.name, "position": "OL"}
        tables.rows["injuries"].append(entry | {"report_status": "Out" if with_injury_news else "Questionable"})
        return tables

    def _rule_out(self) -> str:
        self._upstream.release(self._tables(self._earlier))
        return f"{self.game_without_box.home.inactive.name}, who was questionable, is ruled out and will be inactive."

    def _official(self) -> nflverse.Tables:
        tables = self._tables(self.league.matches)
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
