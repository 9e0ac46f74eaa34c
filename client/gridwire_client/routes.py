"""A method for each route.

Written by `python -m tools` from the gateway's declarations. Do not edit.
"""


# Arguments have the gateway's names, even where Python has a builtin of that name.
# ruff: noqa: A002

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from gridwire_client import bodies
from gridwire_client.base import T
from gridwire_client.calls import Call, given, segment
from gridwire_client.models import (
    Appearance,
    ChartedPlay,
    CodeSent,
    Correction,
    CreatedWebhook,
    DataHealth,
    DepthSlot,
    FantasyLine,
    Game,
    GameListing,
    GameLogLine,
    GameVersion,
    InjuryList,
    Key,
    LeagueCorrection,
    LeagueHealth,
    LeagueStanding,
    MlbBattingTotal,
    MlbGame,
    MlbGameListing,
    MlbPitchingTotal,
    NbaGame,
    NbaGameListing,
    NbaTotal,
    NextGenPassing,
    NextGenReceiving,
    NextGenRushing,
    NumberedLine,
    Player,
    QueuedTest,
    RosterEntry,
    SnapCount,
    Standing,
    Team,
    TeamInjuries,
    Total,
    Webhook,
    Webhooks,
    WholeAccount,
    WholePlay,
)
from gridwire_client.rows import M, Rows


class Routes(ABC):
    @abstractmethod
    def _one(self, call: Call, shape: type[T]) -> T: ...

    @abstractmethod
    def _body(self, call: Call) -> bytes: ...

    @abstractmethod
    def _rows(self, call: Call, model: type[M], limit: int | None, cursor: str | None) -> Rows[M]: ...

    def game(self, game_id: str, *, known_at: dt.datetime | str | None = None) -> Game:
        """The whole game, live while it is live. An id that a game has left behind names its successor.

        Args:
            known_at: Only what had been recorded by this time. With no zone it is UTC.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}", {"known_at": known_at})
        return self._one(call, Game)

    def games(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        date: dt.date | str | None = None,
        status: Literal[
            "scheduled",
            "in_progress",
            "halftime",
            "delayed",
            "postponed",
            "canceled",
            "final",
            "unknown",
            "live",
            "upcoming",
        ]
        | None = None,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[GameListing]:
        """Games in the order of their ids, without box scores and plays.

        Args:
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            date: A day in US Eastern time, or `today`.
            status: A status, `live` for any under way, or `upcoming` for those whose kickoff is still to come.
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/games",
            {"season": season, "week": week, "team": team, "date": date, "status": status, "known_at": known_at},
        )
        return self._rows(call, GameListing, limit, cursor)

    def versions(
        self,
        game_id: str,
        *,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[GameVersion]:
        """The stable game as it was announced each time, oldest first, under its earlier ids too.

        Args:
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/versions", {"known_at": known_at})
        return self._rows(call, GameVersion, limit, cursor)

    def corrections(
        self,
        game_id: str,
        *,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[Correction]:
        """What each revision changed, oldest first.

        Args:
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/corrections", {"known_at": known_at})
        return self._rows(call, Correction, limit, cursor)

    def lines(
        self,
        game_id: str,
        *,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NumberedLine]:
        """ESPN's and nflverse's betting lines, oldest first. Grading uses nflverse's last.

        Args:
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/lines", {"known_at": known_at})
        return self._rows(call, NumberedLine, limit, cursor)

    def plays(self, game_id: str, *, limit: int | None = None, cursor: str | None = None) -> Rows[WholePlay]:
        """The official plays in order, with all of nflverse's columns. The game itself has its live plays.

        Args:
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/plays")
        return self._rows(call, WholePlay, limit, cursor)

    def appearances(
        self, game_id: str, *, live: bool = False, limit: int | None = None, cursor: str | None = None
    ) -> Rows[Appearance]:
        """Who played, who was inactive, and who dressed and did not play. A player who is absent is on neither
        list.

        Args:
            live: Add ESPN's inactives, until the game is official.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/appearances", {"live": live or None})
        return self._rows(call, Appearance, limit, cursor)

    def players(
        self,
        *,
        q: str | None = None,
        team: str | None = None,
        position: str | None = None,
        current: bool = False,
        sleeper_id: str | None = None,
        yahoo_id: str | None = None,
        espn_id: str | None = None,
        pfr_id: str | None = None,
        sportradar_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[Player]:
        """Players by name, or with `q` the best matches first. `team` is a player's latest, or with `current` his
        own.

        Args:
            q: A name or parts of one, however it is written.
            team: Any code of the franchise.
            position: Such as QB.
            current: Only players on a team's newest roster.
            sleeper_id: An id that points at two players gives both.
            yahoo_id: An id that points at two players gives both.
            espn_id: An id that points at two players gives both.
            pfr_id: An id that points at two players gives both.
            sportradar_id: An id that points at two players gives both.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/players",
            {
                "q": q,
                "team": team,
                "position": position,
                "current": current or None,
                "sleeper_id": sleeper_id,
                "yahoo_id": yahoo_id,
                "espn_id": espn_id,
                "pfr_id": pfr_id,
                "sportradar_id": sportradar_id,
            },
        )
        return self._rows(call, Player, limit, cursor)

    def player(self, player_id: str) -> Player:
        """One player."""
        call = Call("GET", f"/v1/players/{segment(player_id)}")
        return self._one(call, Player)

    def player_games(
        self, player_id: str, *, season: int | None = None, limit: int | None = None, cursor: str | None = None
    ) -> Rows[GameLogLine]:
        """A player's official lines, oldest first.

        Args:
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/players/{segment(player_id)}/games", {"season": season})
        return self._rows(call, GameLogLine, limit, cursor)

    def teams(self, *, limit: int | None = None, cursor: str | None = None) -> Rows[Team]:
        """Every team code, past ones too.

        Args:
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/teams")
        return self._rows(call, Team, limit, cursor)

    def stats(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        position: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[GameLogLine]:
        """Official lines, in the order of their games' ids and then their players'.

        Args:
            season: Default: the latest with a result.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            position: Such as QB.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/stats", {"season": season, "week": week, "team": team, "position": position})
        return self._rows(call, GameLogLine, limit, cursor)

    def fantasy(
        self,
        *,
        scoring: Literal["standard", "half_ppr", "ppr"] | None = None,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        position: str | None = None,
        player_id: str | Sequence[str] | None = None,
        live: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[FantasyLine]:
        """A week's players, kickers and defenses by a preset, the highest first.

        Args:
            scoring: Default: `standard`.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now. Default:
                `current`.
            team: Any code of the franchise.
            position: Such as QB.
            player_id: Repeat it for a roster. A team's code names its defense.
            live: Also score games that have no official result yet, provisionally.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/fantasy",
            {
                "scoring": scoring,
                "season": season,
                "week": week,
                "team": team,
                "position": position,
                "player_id": player_id,
                "live": live or None,
            },
        )
        return self._rows(call, FantasyLine, limit, cursor)

    def score_fantasy(
        self,
        rules: bodies.Rules,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        position: str | None = None,
        player_id: str | Sequence[str] | None = None,
        live: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[FantasyLine]:
        """The same by a league's own rules, which are not kept.

        Args:
            rules: A league's scoring.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now. Default:
                `current`.
            team: Any code of the franchise.
            position: Such as QB.
            player_id: Repeat it for a roster. A team's code names its defense.
            live: Also score games that have no official result yet, provisionally.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "POST",
            "/v1/fantasy",
            {
                "season": season,
                "week": week,
                "team": team,
                "position": position,
                "player_id": player_id,
                "live": live or None,
            },
            body=rules,
            only_reads=True,
        )
        return self._rows(call, FantasyLine, limit, cursor)

    def totals(
        self,
        *,
        season: int | None = None,
        season_type: Literal["REG", "POST", "ALL"] | None = None,
        sort: str | None = None,
        position: str | None = None,
        team: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[Total]:
        """Players' season totals, leaders first. A player who changed teams is counted once.

        Args:
            season: Default: the latest with a result.
            season_type: Default: `REG`.
            sort: A stat, greatest first. Default: `fantasy_points`.
            position: Such as QB.
            team: Any code of the franchise.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/totals",
            {
                "season": season,
                "season_type": season_type,
                "sort": sort,
                "position": position,
                "team": team,
                "player_id": player_id,
            },
        )
        return self._rows(call, Total, limit, cursor)

    def standings(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[Standing]:
        """Regular-season records with their ranks and seeds, counting the games up to `week`.

        Args:
            season: Default: the latest with a result.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/standings", {"season": season, "week": week})
        return self._rows(call, Standing, limit, cursor)

    def rosters(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        position: str | None = None,
        status: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[RosterEntry]:
        """Each team's roster in each week. A team on a bye has none.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            position: Such as QB.
            status: Such as ACT, INA or RES.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/rosters",
            {
                "season": season,
                "week": week,
                "team": team,
                "position": position,
                "status": status,
                "player_id": player_id,
            },
        )
        return self._rows(call, RosterEntry, limit, cursor)

    def snap_counts(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        position: str | None = None,
        game_id: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[SnapCount]:
        """Each player's snaps in each game. `player_id` is null where Pro Football Reference's id names no one
        player.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            position: Such as QB.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/snap_counts",
            {
                "season": season,
                "week": week,
                "team": team,
                "position": position,
                "game_id": game_id,
                "player_id": player_id,
            },
        )
        return self._rows(call, SnapCount, limit, cursor)

    def depth_charts(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        player_id: str | None = None,
        at: dt.datetime | str | None = None,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[DepthSlot]:
        """From 2025, each team's newest chart, or the one at `at` or at its kickoff in `week`. Before, a chart a
        week.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            at: From 2025: the chart at this time.
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/depth_charts",
            {"season": season, "week": week, "team": team, "player_id": player_id, "at": at, "known_at": known_at},
        )
        return self._rows(call, DepthSlot, limit, cursor)

    def charting(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        game_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[ChartedPlay]:
        """What FTN charted of each play, from 2022. Credit "FTN Data via nflverse", under CC BY-SA 4.0.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/charting", {"season": season, "week": week, "game_id": game_id})
        return self._rows(call, ChartedPlay, limit, cursor)

    def next_gen_passing(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        player_id: str | None = None,
        totals: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NextGenPassing]:
        """Only players above a minimum are listed, so absence means nothing.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            totals: Give the season's totals, in place of its weeks.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/next_gen/passing",
            {"season": season, "week": week, "team": team, "player_id": player_id, "totals": totals or None},
        )
        return self._rows(call, NextGenPassing, limit, cursor)

    def next_gen_rushing(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        player_id: str | None = None,
        totals: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NextGenRushing]:
        """Only players above a minimum are listed, so absence means nothing.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            totals: Give the season's totals, in place of its weeks.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/next_gen/rushing",
            {"season": season, "week": week, "team": team, "player_id": player_id, "totals": totals or None},
        )
        return self._rows(call, NextGenRushing, limit, cursor)

    def next_gen_receiving(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        player_id: str | None = None,
        totals: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NextGenReceiving]:
        """Only players above a minimum are listed, so absence means nothing.

        Args:
            season: Default: the latest that the table has.
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            totals: Give the season's totals, in place of its weeks.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/next_gen/receiving",
            {"season": season, "week": week, "team": team, "player_id": player_id, "totals": totals or None},
        )
        return self._rows(call, NextGenReceiving, limit, cursor)

    def injuries(
        self,
        *,
        season: int | None = None,
        week: int | Literal["current"] | None = None,
        team: str | None = None,
        history: bool = False,
        known_at: dt.datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[TeamInjuries]:
        """One entry for each team and week that has a game or a report. Teams on a bye have none.

        Args:
            week: Playoff weeks count on from the regular season's. `current` has the game nearest to now.
            team: Any code of the franchise.
            history: Add every change of the week, with when it was first seen.
            known_at: Only what had been recorded by this time. With no zone it is UTC.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/injuries",
            {"season": season, "week": week, "team": team, "history": history or None, "known_at": known_at},
        )
        return self._rows(call, TeamInjuries, limit, cursor)

    def health(self) -> DataHealth:
        """How many games are in each state, which are incomplete, and whether the lanes keep their schedules."""
        call = Call("GET", "/v1/health")
        return self._one(call, DataHealth)

    def account(self) -> WholeAccount:
        """All that is kept about the caller."""
        call = Call("GET", "/v1/account")
        return self._one(call, WholeAccount)

    def rotate_key(self) -> Key:
        """Replace the key. The old one, its streams and its sign-ins end at once."""
        call = Call("POST", "/v1/account/key", replaces_key=True)
        return self._one(call, Key)

    def webhooks(self) -> Webhooks:
        """The caller's webhooks, each with its latest deliveries."""
        call = Call("GET", "/v1/account/webhooks")
        return self._one(call, Webhooks)

    def add_webhook(
        self,
        url: str,
        *,
        league: str | None = None,
        teams: Sequence[str] | None = None,
        opponents: bool = False,
        player_ids: Sequence[str] | None = None,
        kinds: Sequence[str] | None = None,
        format: Literal["json", "slack", "discord"] | None = None,
    ) -> CreatedWebhook:
        """Send moments to a public address.

        Args:
            league: Default: `nfl`.
            teams: These teams' own moments, and those of their games as a whole.
            opponents: Their opponents' moments too.
            player_ids: Such as 00-0033077.
            format: Default: that of Slack or Discord for their own addresses, and otherwise `json`.
        """
        call = Call(
            "POST",
            "/v1/account/webhooks",
            body=given(
                {
                    "league": league,
                    "teams": teams,
                    "opponents": opponents or None,
                    "player_ids": player_ids,
                    "kinds": kinds,
                    "url": url,
                    "format": format,
                }
            ),
        )
        return self._one(call, CreatedWebhook)

    def webhook(self, webhook_id: str) -> Webhook:
        """One webhook, with up to 1,000 deliveries."""
        call = Call("GET", f"/v1/account/webhooks/{segment(webhook_id)}")
        return self._one(call, Webhook)

    def remove_webhook(self, webhook_id: str) -> None:
        """Remove a webhook, with its pending deliveries and its log."""
        call = Call("DELETE", f"/v1/account/webhooks/{segment(webhook_id)}")
        self._body(call)

    def test_webhook(self, webhook_id: str) -> QueuedTest:
        """Send it a test message. One that was switched off is switched on again."""
        call = Call("POST", f"/v1/account/webhooks/{segment(webhook_id)}/test")
        return self._one(call, QueuedTest)

    def request_deletion(self) -> CodeSent:
        """Mail a code that confirms the account's deletion."""
        call = Call("POST", "/v1/account/deletion")
        return self._one(call, CodeSent)

    def confirm_deletion(self, code: str) -> None:
        """Delete the account, with its key, webhooks, deliveries and counts. It cannot be undone."""
        call = Call("POST", "/v1/account/deletion/confirm", body=given({"code": code}))
        self._body(call)

    def nba_game(self, game_id: str) -> NbaGame:
        """The whole game, live while it is live.

        Args:
            game_id: The provider's id.
        """
        call = Call("GET", f"/v1/nba/games/{segment(game_id)}")
        return self._one(call, NbaGame)

    def nba_games(
        self,
        *,
        season: int | None = None,
        team: str | None = None,
        date: dt.date | str | None = None,
        status: Literal[
            "scheduled",
            "in_progress",
            "halftime",
            "delayed",
            "postponed",
            "canceled",
            "final",
            "unknown",
            "live",
            "upcoming",
        ]
        | None = None,
        game_type: Literal["REG", "PLAYIN", "POST", "CUP", "ALLSTAR", "PRE"] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NbaGameListing]:
        """Games in the order of their days and starts, without box scores and plays.

        Args:
            team: A code, a name or a nickname.
            date: A day in US Eastern time, or `today`.
            status: A status, `live` for any under way, or `upcoming` for those whose kickoff is still to come.
            game_type: Only `REG` counts in records.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/nba/games",
            {"season": season, "team": team, "date": date, "status": status, "game_type": game_type},
        )
        return self._rows(call, NbaGameListing, limit, cursor)

    def nba_corrections(
        self, game_id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Rows[LeagueCorrection]:
        """What each revision changed, oldest first.

        Args:
            game_id: The provider's id.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/nba/games/{segment(game_id)}/corrections")
        return self._rows(call, LeagueCorrection, limit, cursor)

    def nba_standings(
        self, *, season: int | None = None, limit: int | None = None, cursor: str | None = None
    ) -> Rows[LeagueStanding]:
        """Regular-season records from official games, the best first.

        Args:
            season: Default: the latest with a result.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/nba/standings", {"season": season})
        return self._rows(call, LeagueStanding, limit, cursor)

    def nba_totals(
        self,
        *,
        season: int | None = None,
        season_type: Literal["REG", "PLAYIN", "POST"] | None = None,
        sort: str | None = None,
        team: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[NbaTotal]:
        """Season totals from official games, leaders first.

        Args:
            season: Default: the latest with a result.
            season_type: Whose games are added up. Default: `REG`.
            sort: The stat to rank by. Default: `points`.
            team: A code, a name or a nickname.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/nba/totals",
            {"season": season, "season_type": season_type, "sort": sort, "team": team, "player_id": player_id},
        )
        return self._rows(call, NbaTotal, limit, cursor)

    def nba_injuries(
        self, *, team: str | None = None, history: bool = False, limit: int | None = None, cursor: str | None = None
    ) -> Rows[InjuryList]:
        """Each team's newest list. A team that has never had one is absent.

        Args:
            team: A code, a name or a nickname.
            history: Add every change, with when it was first seen.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/nba/injuries", {"team": team, "history": history or None})
        return self._rows(call, InjuryList, limit, cursor)

    def nba_health(self) -> LeagueHealth:
        """How many of the league's games are in each state, which are incomplete, and whether its lanes keep up."""
        call = Call("GET", "/v1/nba/health")
        return self._one(call, LeagueHealth)

    def mlb_game(self, game_id: str) -> MlbGame:
        """The whole game, live while it is live.

        Args:
            game_id: The provider's id.
        """
        call = Call("GET", f"/v1/mlb/games/{segment(game_id)}")
        return self._one(call, MlbGame)

    def mlb_games(
        self,
        *,
        season: int | None = None,
        team: str | None = None,
        date: dt.date | str | None = None,
        status: Literal[
            "scheduled",
            "in_progress",
            "halftime",
            "delayed",
            "postponed",
            "canceled",
            "final",
            "unknown",
            "live",
            "upcoming",
        ]
        | None = None,
        game_type: Literal["REG", "POST", "ALLSTAR", "PRE"] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[MlbGameListing]:
        """Games in the order of their days and starts, without box scores and plays.

        Args:
            team: A code, a name or a nickname.
            date: A day in US Eastern time, or `today`.
            status: A status, `live` for any under way, or `upcoming` for those whose kickoff is still to come.
            game_type: Only `REG` counts in records.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/mlb/games",
            {"season": season, "team": team, "date": date, "status": status, "game_type": game_type},
        )
        return self._rows(call, MlbGameListing, limit, cursor)

    def mlb_corrections(
        self, game_id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Rows[LeagueCorrection]:
        """What each revision changed, oldest first.

        Args:
            game_id: The provider's id.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", f"/v1/mlb/games/{segment(game_id)}/corrections")
        return self._rows(call, LeagueCorrection, limit, cursor)

    def mlb_standings(
        self, *, season: int | None = None, limit: int | None = None, cursor: str | None = None
    ) -> Rows[LeagueStanding]:
        """Regular-season records from official games, the best first.

        Args:
            season: Default: the latest with a result.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call("GET", "/v1/mlb/standings", {"season": season})
        return self._rows(call, LeagueStanding, limit, cursor)

    def mlb_batting_totals(
        self,
        *,
        season: int | None = None,
        season_type: Literal["REG", "POST"] | None = None,
        sort: str | None = None,
        team: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[MlbBattingTotal]:
        """Season totals from official games, leaders first.

        Args:
            season: Default: the latest with a result.
            season_type: Whose games are added up. Default: `REG`.
            sort: The stat to rank by. Default: `home_runs`.
            team: A code, a name or a nickname.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/mlb/totals/batting",
            {"season": season, "season_type": season_type, "sort": sort, "team": team, "player_id": player_id},
        )
        return self._rows(call, MlbBattingTotal, limit, cursor)

    def mlb_pitching_totals(
        self,
        *,
        season: int | None = None,
        season_type: Literal["REG", "POST"] | None = None,
        sort: str | None = None,
        team: str | None = None,
        player_id: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Rows[MlbPitchingTotal]:
        """Season totals from official games, leaders first.

        Args:
            season: Default: the latest with a result.
            season_type: Whose games are added up. Default: `REG`.
            sort: The stat to rank by. Default: `strikeouts`.
            team: A code, a name or a nickname.
            limit: The most rows to fetch. Default: all of them.
            cursor: The `next` of rows that `limit` cut short.
        """
        call = Call(
            "GET",
            "/v1/mlb/totals/pitching",
            {"season": season, "season_type": season_type, "sort": sort, "team": team, "player_id": player_id},
        )
        return self._rows(call, MlbPitchingTotal, limit, cursor)

    def mlb_health(self) -> LeagueHealth:
        """How many of the league's games are in each state, which are incomplete, and whether its lanes keep up."""
        call = Call("GET", "/v1/mlb/health")
        return self._one(call, LeagueHealth)
