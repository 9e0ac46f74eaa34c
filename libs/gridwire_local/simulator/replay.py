"""A real game again: its ESPN summary a play at a time, and then its official files."""

from collections.abc import Mapping

from gridwire_core.feeds.values import Json, decoding
from gridwire_local.simulator.cutback import Rewinder
from gridwire_local.simulator.nflverse import as_csv, local_start
from gridwire_local.simulator.server import Upstream
from gridwire_schemas.units import ScheduleRow

KICKOFF, RELEASE = 0.02, 1.08


class Replay:
    """Time is counted as in `GameDay`. The schedule holds this game alone, so the other files' other games are idle."""

    def __init__(
        self, upstream: Upstream, game: ScheduleRow, summary: Json, files: Mapping[tuple[str, str], bytes]
    ) -> None:
        self._upstream = upstream
        self._game = game
        with decoding(f"the summary of {game.game_id}"):
            self._rewinder = Rewinder(summary)
            self._rewinder.summary(self._rewinder.length - 1)
        self._script = [
            (KICKOFF, f"{game.game_id} kicks off."),
            (KICKOFF + 1, "It is final, on live figures."),
            (RELEASE, "The official release is out, and the game swaps to it."),
        ]
        for (tag, name), body in files.items():
            upstream.put_file(tag, name, body)
        self.advance(0)

    @property
    def over(self) -> bool:
        return not self._script

    def advance(self, time: float) -> list[str]:
        self._upstream.show(
            self._rewinder.summary(None if time < KICKOFF else round((time - KICKOFF) * self._rewinder.length))
        )
        self._upstream.put_file("schedules", "games.csv", self._schedule(played=time >= RELEASE))
        news = [text for at, text in self._script if at <= time]
        del self._script[: len(news)]
        return news

    def _schedule(self, played: bool) -> bytes:
        game = self._game
        row = vars(game) | {"espn": game.espn_id, "location": "Neutral" if game.neutral_site else "Home"}
        row |= local_start(game.kickoff) if game.kickoff else {}
        return as_csv([row if played else row | dict.fromkeys(("away_score", "home_score", "overtime"))])
