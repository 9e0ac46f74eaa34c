"""What must hold in the tables after every commit, as a SQL reader sees them."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from tests.simulation.checks.content import CONTENT_COLUMNS, PLAY_COLUMNS, STATS, Content

_FENCED = ("games", "situations", "player_game_stats", "team_game_stats", "plays", "drives")
_LIVE_ROWS = " union all ".join(
    f"(select '{table}', game_id from nfl.{table} where source = 'live' limit 1)" for table in _FENCED
)
_LIVE_BESIDE_A_RESULT = (
    f"select * from ({_LIVE_ROWS.replace(' limit 1', '')}) l join nfl.games g using (game_id) where status = 'final'"
)
_GAMES = f"""
select game_id, version, revision, status, superseded_by, stadium, season, week, away_team, home_team, failed_checks,
    spread_line, kickoff, away_score, home_score, {CONTENT_COLUMNS}
from nfl.games g order by game_id
"""
_STATES = "select game_id, state, reason, revision from health.game_states"
_REPORTS = "select season, week, team, version, revision from nfl.injury_heads"
_GAME_TABLES = {f"nfl.{table}" for table in _FENCED}
# The manual's limits on what corrections may take away.
_LINES_THAT_MAY_GO, _PLAYS_THAT_MAY_GO = 2, 3
_UPSTREAMS_CHANCE = timedelta(days=7)


@dataclass(frozen=True)
class StoredGame:
    game_id: str
    version: int
    revision: int
    status: str
    superseded_by: str | None
    stadium: str
    season: int
    week: int
    away_team: str
    home_team: str
    failed_checks: list
    spread_line: float | None
    kickoff: object
    content: Content

    @classmethod
    def of_row(cls, row):
        *fields, away, home, players, teams, plays = row
        return cls(*fields, Content((away, home), json.loads(players), json.loads(teams), tuple(json.loads(plays))))

    @property
    def is_final(self):
        return self.status == "final"


class TableChecks:
    def __init__(self, world):
        self._world = world
        self.withdrawn = set()
        self.may_go_back = set()
        """Matches for which the marks have been reset, so that one older release may be taken."""
        self.start_afresh()

    def start_afresh(self):
        """A restore may take anything back."""
        self.games = self._stored_games()
        self._reports = {}
        self._most_rows = {}
        self._at_least_as_new_as = {}
        self._swept_from = None

    def versions(self):
        return {game_id: game.version for game_id, game in self.games.items()}

    def states(self):
        return {game_id: rest for game_id, *rest in self._world.postgres.look(_STATES)}

    def after_commit(self, tables, began):
        if tables & _GAME_TABLES:
            self._check_fence()
            self._check_games(began)
        if "nfl.injury_heads" in tables:
            self._check_reports()
        if "health.controller" in tables and "relay.outbox" in tables:
            self._swept_from = began
        if self._swept_from and tables & {"health.controller", "nfl.games"}:
            self._check_available()

    def _stored_games(self):
        return {row[0]: StoredGame.of_row(row) for row in self._world.postgres.look(_GAMES)}

    def _check_fence(self):
        world = self._world
        for table, game_id in world.postgres.look(_LIVE_ROWS):
            world.fail(f"live row in the stable world: a reader sees {game_id} in nfl.{table}")
        for row in world.postgres.look(_LIVE_BESIDE_A_RESULT, login="superuser"):
            world.fail(f"mixed game: {row['game_id']} has live rows beside its result")

    def _check_games(self, began):
        world = self._world
        before, self.games = self.games, self._stored_games()
        if self.games == before:
            return
        for game_id in before.keys() - self.games.keys():
            world.fail(f"lost: {game_id} is gone")
        for game in self.games.values():
            if game != before.get(game.game_id):
                self._check_whole(game)
                self._check_version(before.get(game.game_id), game)
                world.consumer.meet(game.game_id, game.version, game.content)
        results, earlier = self._results(self.games), self._results(before)
        for ground, old in earlier.items():
            if ground not in results and old.game_id not in self.withdrawn:
                world.fail(f"lost: {old.game_id} no longer has its result")
        for ground, game in results.items():
            if game != (old := earlier.get(ground)):
                match = world.truth.at_ground(ground)
                old = None if old and old.game_id in self.withdrawn and old.game_id != game.game_id else old
                self._check_nothing_lost(old, game)
                self._check_release_order(match, old, game)
                self._check_dispute(match, old, game, began)

    def _results(self, games):
        finals = [game for game in games.values() if game.is_final]
        outings = Counter(
            (game.season, game.week, team) for game in finals for team in (game.away_team, game.home_team)
        )
        for what, count in (Counter(game.stadium for game in finals) + outings).items():
            if count > 1:
                self._world.fail(f"counted twice: {what} is in {count} of {[game.game_id for game in finals]}")
        return {game.stadium: game for game in finals}

    def _check_whole(self, game):
        content = game.content
        if not game.is_final:
            if content.players or content.teams or content.plays[0]:
                self._world.fail(f"mixed game: {game.game_id} has rows and no result")
        elif not game.failed_checks and (flaw := _flaw(game)):
            self._world.fail(f"partial game: {game.game_id} names no failed check, and {flaw}")

    def _check_version(self, old, game):
        if old and game.version <= old.version:
            self._world.fail(
                f"version going back: {game.game_id} changed, and went from {old.version} to {game.version}"
            )
        if old and old.is_final and game.is_final and game.revision < old.revision:
            self._world.fail(f"version going back: {game.game_id} went from revision {old.revision} to {game.revision}")

    def _check_nothing_lost(self, old, game):
        new, fail = game.content, self._world.fail
        most = self._most_rows.get(game.stadium, (0, 0)) if old else (0, 0)
        self._most_rows[game.stadium] = max(most[0], len(new.players)), max(most[1], new.plays[0])
        if old is None:
            return
        if len(new.players) < most[0] - _LINES_THAT_MAY_GO or new.plays[0] < most[1] - _PLAYS_THAT_MAY_GO:
            fail(f"lost: {game.game_id} had {most} lines and plays, and has {len(new.players)} and {new.plays[0]}")
        for player in old.content.players.keys() & new.players.keys():
            for stat, was, now in zip(STATS, old.content.players[player][1:], new.players[player][1:], strict=True):
                if was is not None and now is None:
                    fail(f"lost: {stat} of {player} in {game.game_id}")
        for column, was, now in zip(PLAY_COLUMNS, old.content.plays[1:], new.plays[1:], strict=False):
            if now < was - 2 * _PLAYS_THAT_MAY_GO:
                fail(f"lost: {column} of {was - now} plays of {game.game_id}")
        if old.kickoff and not game.kickoff:
            fail(f"lost: the kickoff of {game.game_id}")

    def _check_release_order(self, match, old, game):
        """New figures come from a file that is no older than the one that the last came from."""
        rusher = self._world.truth.rusher(match)
        yards, before = (one and one.content.players.get(rusher, [None, None])[1] for one in (game, old))
        if yards is None or yards == before:
            return
        dates = self._world.upstream.rushing_served[match.season, rusher, yards]
        floor = self._at_least_as_new_as.get(match) if old else None
        newer = [date for date in dates if floor is None or date >= floor]
        if not dates:
            self._world.fail(f"mixed game: no file gave {rusher} {yards} yards in {game.game_id}")
        elif not newer and match not in self.may_go_back:
            self._world.fail(f"version going back: {game.game_id} has the figures of an older release")
        elif not newer:
            self.may_go_back.remove(match)
        self._at_least_as_new_as[match] = min(newer or dates, default=None)

    def _check_dispute(self, match, old, game, began):
        """A first result waits seven days for ESPN to agree, and a changed score for as long as it takes."""
        is_early = self._world.loop.true_time() < match.kickoff + _UPSTREAMS_CHANCE - timedelta(days=3)
        is_new = sorted(old.content.score) != sorted(game.content.score) if old else is_early
        if (
            is_new
            and match not in self._world.misnamed
            and (final := self._world.evidence.final_against(match, game, began))
        ):
            self._world.fail(f"disputed score published: {game.game_id} is {game.content.score}, and {final}")

    def _check_reports(self):
        before, self._reports = (
            self._reports,
            {tuple(key): (version, revision) for *key, version, revision in self._world.postgres.look(_REPORTS)},
        )
        for key, old in before.items():
            if any(now < was for now, was in zip(self._reports.get(key, (0, 0)), old, strict=True)):
                self._world.fail(f"version going back: the injury report {key}")

    def _check_available(self):
        world = self._world
        for game_id, (state, _, _) in self.states().items():
            if state != "available":
                continue
            game = self.games.get(game_id)
            if game is None or not game.is_final or not game.content.players:
                world.fail(f"wrongly available: {game_id} has no result or no lines")
            elif against := world.evidence.against(world.truth.at_ground(game.stadium), game, self._swept_from):
                world.fail(f"wrongly available: {game_id} is {game.content.score}, and {against}")
            elif game.failed_checks and world.truth.at_ground(game.stadium) not in world.evidence.accepted:
                world.fail(f"wrongly available: {game_id} has failed {game.failed_checks}")


def _flaw(game):
    """Of the manual's checks, those that the figures read here can show."""
    content = game.content
    for team, score in zip((game.away_team, game.home_team), content.score, strict=True):
        lines = [dict(zip(STATS, line[1:], strict=True)) for line in content.players.values() if line[0] == team]
        if not lines or team not in content.teams:
            return f"{team} lacks its lines"
        total = {stat: sum(line[stat] or 0 for line in lines) for stat in STATS}
        for stat, teams in zip(STATS[:3], content.teams[team], strict=False):
            if teams is not None and any(line[stat] is not None for line in lines) and teams != total[stat]:
                return f"{team}'s players have {total[stat]} {stat}, and the team {teams}"
        points = 6 * (total["rushing_tds"] + total["receiving_tds"]) + total["pat_made"] + 3 * total["fg_made"]
        if score - points not in (0, 2, 4):
            return f"{team} has {score} points, and its lines {points}"
    if content.plays[0] and content.plays[-2:] != content.score:
        return f"its plays reach {content.plays[-2:]}, and its score is {content.score}"
    return None
