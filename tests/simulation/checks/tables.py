"""What must hold in the tables after every commit, as a SQL reader sees them."""

from collections import Counter
from datetime import timedelta

from tests.simulation.checks.losses import lost_from_game, lost_from_injuries
from tests.simulation.checks.stored import flaw_in, stored_games

_FENCED = ("games", "situations", "player_game_stats", "team_game_stats", "plays", "drives")
_LIVE_ROWS = " union all ".join(
    f"(select '{table}', game_id from nfl.{table} where source = 'live' limit 1)" for table in _FENCED
)
_LIVE_BESIDE_A_RESULT = (
    f"select * from ({_LIVE_ROWS.replace(' limit 1', '')}) l join nfl.games g using (game_id) where status = 'final'"
)
_PLAYS_THAT_DIFFER = """select game_id, play_id
    from nfl.plays full join nfl.pbp using (game_id, play_id)
    where (plays.qtr, plays.down, plays.yardline_100, description)
        is distinct from (pbp.qtr, pbp.down, pbp.yardline_100, "desc")
    limit 1"""
_STATES = "select game_id, state, reason, revision from health.game_states"
_REPORTS = "select season, week, team, version, revision from nfl.injury_heads"
_GAME_TABLES = {f"nfl.{table}" for table in _FENCED}
_INJURIES = "select season, week, team, player_id, report_status, practice_status from nfl.injuries"
_UPSTREAMS_CHANCE = timedelta(days=7)
_SUNDAY_TO_THURSDAY = timedelta(days=3)


class TableChecks:
    def __init__(self, world):
        self._world = world
        self.withdrawn = set()
        self.may_go_back = set()
        """Matches for which the marks have been reset, so that one older release may be taken."""
        self.start_afresh()

    def start_afresh(self):
        """A restore may take anything back."""
        self.games = stored_games(self._world.postgres)
        self.injuries = self._stored_injuries()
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
        if tables & {"nfl.pbp", "nfl.plays"}:
            for game_id, play_id in self._world.postgres.look(_PLAYS_THAT_DIFFER):
                self._world.fail(f"mixed game: nfl.plays and nfl.pbp differ on play {play_id} of {game_id}")
        if "nfl.injury_heads" in tables:
            self._check_reports()
        if "health.controller" in tables and "relay.outbox" in tables:
            self._swept_from = began
        if self._swept_from and tables & {"health.controller", "nfl.games"}:
            self._check_available()

    def _stored_injuries(self):
        return {row[:4]: row[4:] for row in map(tuple, self._world.postgres.look(_INJURIES))}

    def _check_fence(self):
        world = self._world
        for table, game_id in world.postgres.look(_LIVE_ROWS):
            world.fail(f"live row in the stable world: a reader sees {game_id} in nfl.{table}")
        for row in world.postgres.look(_LIVE_BESIDE_A_RESULT, login="superuser"):
            world.fail(f"mixed game: {row['game_id']} has live rows beside its result")

    def _check_games(self, began):
        world = self._world
        before, self.games = self.games, stored_games(world.postgres)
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
                self._check_held(match, old, game)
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
            if content.players or content.teams or content.plays[0] or content.drives:
                self._world.fail(f"mixed game: {game.game_id} has rows and no result")
        elif not game.failed_checks and (flaw := flaw_in(game)):
            self._world.fail(f"partial game: {game.game_id} names no failed check, and {flaw}")

    def _check_version(self, old, game):
        if old and game.version <= old.version:
            self._world.fail(
                f"version going back: {game.game_id} changed, and went from {old.version} to {game.version}"
            )
        if old and old.is_final and game.is_final and game.revision < old.revision:
            self._world.fail(f"version going back: {game.game_id} went from revision {old.revision} to {game.revision}")

    def _check_nothing_lost(self, old, game):
        lines, plays = self._most_rows.get(game.stadium, (0, 0)) if old else (0, 0)
        self._most_rows[game.stadium] = max(lines, len(game.content.players)), max(plays, game.content.plays[0])
        for what in lost_from_game(old, game, lines, plays) if old else ():
            self._world.fail(f"lost: {what} of {game.game_id}")

    def _check_held(self, match, old, game):
        """A result that fails a check waits seven days, and never replaces a whole one that passes."""
        fail = self._world.fail
        if game.failed_checks and old is None and self._is_within(_UPSTREAMS_CHANCE, match, game):
            fail(f"partial game: {game.game_id} was published at once, and fails {game.failed_checks}")
        # Plays that were switched off could fail no check.
        if game.failed_checks and old and not old.failed_checks and old.content.plays[0]:
            fail(f"partial game: {game.game_id} passed its checks, and now fails {game.failed_checks}")
        if game.settled and (game.failed_checks or self._is_within(_SUNDAY_TO_THURSDAY, match, game)):
            fail(f"settled too soon: {game.game_id}")

    def _is_within(self, span, match, game):
        """No file has been dated that long after the game. One whose kickoff is unknown counts from its day's start."""
        began = game.kickoff or match.kickoff.replace(hour=0, minute=0)
        return self._world.upstream.latest_date < began + span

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
        if old:
            is_held = sorted(old.content.score) != sorted(game.content.score)
        else:
            is_held = self._is_within(_UPSTREAMS_CHANCE, match, game)
        if is_held and (final := self._world.evidence.final_against(match, game, began)):
            self._world.fail(f"disputed score published: {game.game_id} is {game.content.score}, and {final}")

    def _check_reports(self):
        before, self._reports = (
            self._reports,
            {tuple(key): (version, revision) for *key, version, revision in self._world.postgres.look(_REPORTS)},
        )
        for key, old in before.items():
            if any(now < was for now, was in zip(self._reports.get(key, (0, 0)), old, strict=True)):
                self._world.fail(f"version going back: the injury report {key}")
        before, self.injuries = self.injuries, self._stored_injuries()
        for what in lost_from_injuries(before, self.injuries, self._world.truth.without_a_status):
            self._world.fail(f"lost: {what}")

    def _check_available(self):
        world = self._world
        for game_id, (state, _, _) in self.states().items():
            if state != "available":
                continue
            game = self.games.get(game_id)
            if game is None or not game.is_final or not game.content.players:
                world.fail(f"wrongly available: {game_id} has no result or no lines")
                continue
            match = world.truth.at_ground(game.stadium)
            if against := world.evidence.against(match, game, self._swept_from):
                world.fail(f"wrongly available: {game_id} is {game.content.score}, and {against}")
            elif game.failed_checks and not world.evidence.was_reviewed(match, None):
                world.fail(f"wrongly available: {game_id} has failed {game.failed_checks}")
