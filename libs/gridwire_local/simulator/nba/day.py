"""The demo's night of basketball. Time is counted in games: one unit is the length of a game."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from gridwire_local.simulator.feeds import Feeds
from gridwire_local.simulator.gameday import CORRECTION, EARLY_KICKOFF, LATE_KICKOFF, RELEASE
from gridwire_local.simulator.nba.files import tables
from gridwire_local.simulator.nba.league import League, Match
from gridwire_local.simulator.nba.routes import NbaUpstream

_DAY = 4
_INJURY_NEWS, _POSTPONEMENT = 0.02, 0.15


class NbaDay:
    """Three days are already official, and the fourth is about to be played. It takes at least six teams."""

    def __init__(self, upstream: Feeds, now: datetime, teams: int = 12, seed: int = 7) -> None:
        # Schedules have no seconds, and a tip-off rounded down would make games overdue early.
        tip_off = (now + timedelta(minutes=1)).astimezone(UTC).replace(second=0, microsecond=0)
        self.league = League(seed, teams, _DAY, tip_off - timedelta(days=_DAY - 1))
        self.today = self.league.day(_DAY)
        self.overtime_game, self.corrected_game, *_, self.postponed_game = self.today
        self.overtime_game.overtimes = 1
        self.injured = self.overtime_game.home.reserve
        self.makeup: Match | None = None
        self.served = NbaUpstream(upstream)
        self.settings = self.served.settings
        self.seasons = [self.league.season]
        self._earlier = [match for match in self.league.matches if match not in self.today]
        self._shown: dict[Match, int | None] = {}
        self._script: list[tuple[float, Callable[[], str]]] = [
            (_INJURY_NEWS, self._rule_out),
            (EARLY_KICKOFF, lambda: "The NBA's early games tip off."),
            (_POSTPONEMENT, self._postpone),
            (LATE_KICKOFF, lambda: "The NBA's late games tip off."),
            (
                EARLY_KICKOFF + 1,
                lambda: f"The NBA's early games are final. {_named(self.overtime_game)} went to overtime.",
            ),
            (LATE_KICKOFF + 1, lambda: "Every NBA game is final, on live figures."),
            (RELEASE, self._release),
            (CORRECTION, self._correct),
        ]
        self.served.release(tables(self.league, self._earlier))
        self.served.report({self.injured: "Day-To-Day"})
        for match in self._earlier:
            self.served.show(match, match.length)
        self.advance(0)

    @property
    def over(self) -> bool:
        return not self._script

    def advance(self, time: float) -> list[str]:
        """Bring the upstreams to this time, and say what has happened since the last."""
        for at, match in enumerate(self.today):
            played = time - (EARLY_KICKOFF if at < len(self.today) * 0.6 else LATE_KICKOFF)
            has_begun = played >= 0 and match is not self.postponed_game
            minute = min(round(played * match.length), match.length) if has_begun else None
            if match not in self._shown or self._shown[match] != minute:
                self._shown[match] = minute
                self.served.show(match, minute)
        news = []
        while self._script and self._script[0][0] <= time:
            news.append(self._script.pop(0)[1]())
        return news

    def _rule_out(self) -> str:
        self.served.report({self.injured: "Out"})
        return f"{self.injured.name} of {self.injured.team}, who was day-to-day, is ruled out."

    def _postpone(self) -> str:
        match = self.postponed_game
        self.makeup = self.league.postpone(match, match.tip_off + timedelta(days=2))
        self.served.show(match, None)
        self.served.show(self.makeup, None)
        self.served.release(tables(self.league, self._earlier))
        return f"{_named(match)} is postponed. Its makeup has a new id, {self.makeup.game_id}."

    def _release(self) -> str:
        self.served.release(tables(self.league, self._earlier + self.today))
        return "The NBA's games swap to the official release."

    def _correct(self) -> str:
        official = tables(self.league, self._earlier + self.today)
        line = official.correct_assists(self.corrected_game.game_id, -1)
        self.served.release(official)
        return f"A correction takes an assist from {line['athlete_display_name']} in {_named(self.corrected_game)}."


def _named(match: Match) -> str:
    return f"{match.away.code} at {match.home.code}"
