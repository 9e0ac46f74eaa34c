"""What must hold in one league's tables after every commit."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.simulation.leagues.truth import Result


@dataclass(frozen=True)
class Stored:
    version: int
    revision: int
    status: str
    failed_checks: list
    result: Result


def records_of(games, score_of):
    """Each team's wins, losses and ties."""
    records = Counter()
    for game in (one for one in games if one.counts):
        away, home = score_of(game)
        for team, lead in zip(game.teams, (away - home, home - away), strict=True):
            records[team, "wins" if lead > 0 else "losses" if lead < 0 else "ties"] += 1
    return records


class TableChecks:
    def __init__(self, world, league):
        self._world = world
        self._league = league
        self._name = league.name
        self.games = {}
        self.points_live = {}
        """Of each game that has a live score."""
        self.seen_unplayed = set()
        self._swept_from = None
        self._live_rows = " union all ".join(
            f"select '{table}', game_id from {league.name}.{table} where source = 'live'"
            for table in league.LIVE_TABLES
        )

    def has_result(self, game):
        return game.game_id in self.games and self.games[game.game_id].status == "final"

    def states(self):
        query = f"select game_id, state, reason, revision from {self._name}_health.game_states"
        return {game_id: rest for game_id, *rest in self._world.postgres.look(query)}

    def live_rows(self):
        return self._world.postgres.look(self._live_rows, login="superuser")

    def after_commit(self, tables, began):
        name = self._name
        if f"{name}.games" in tables:
            self._check_games(began)
        if any(table.startswith(f"{name}.") for table in tables):
            self._check_live()
        if f"{name}_health.controller" in tables and "relay.outbox" in tables:
            self._swept_from = began
        if self._swept_from and tables & {f"{name}_health.controller", f"{name}.games"}:
            self._check_available()

    def _truth_of(self, game_id):
        return next((game for game in self._league.games if game.game_id == game_id), None)

    def _stored(self):
        look, lines = self._world.postgres.look, defaultdict(dict)
        for game_id, player_id, *figures in look(self._league.LINES):
            lines[game_id][player_id] = tuple(figures)
        columns = "game_id, version, revision, status, failed_checks, away_score, home_score"
        return {
            game_id: Stored(*row, Result((away, home), lines[game_id]))
            for game_id, *row, away, home in look(f"select {columns} from {self._name}.games")
        }

    def _check_games(self, began):
        fail, before, self.games = self._world.fail, self.games, self._stored()
        for game_id in before.keys() - self.games.keys():
            fail(f"lost: {self._name} {game_id} is gone")
        for game_id, new in self.games.items():
            if new == (old := before.get(game_id)):
                continue
            if old and (new.version <= old.version or new.revision < old.revision):
                fail(
                    f"version going back: {self._name} {game_id} changed, and went from {old.version} to {new.version}"
                )
            if new.status != "final":
                self.seen_unplayed.add(game_id)
            elif (game := self._truth_of(game_id)) and game.editions:
                self._check_result(game, old if old and old.status == "final" else None, new, began)
            else:
                fail(f"counted twice: {self._name} {game_id} has a result, and no such game is over")
        self._check_standings()

    def _check_result(self, game, old, new, began):
        """Every lie that is told can be found out, so a result that names no failed check was once true."""
        world = self._world
        if new.failed_checks:
            if old and not old.failed_checks:
                world.fail(f"partial game: {game} passed its checks, and now fails {new.failed_checks}")
            elif not old and world.is_upstreams_chance(game):
                world.fail(f"partial game: {game} was published at once, and fails {new.failed_checks}")
        elif new.result not in game.editions:
            world.fail(f"untrue result: {game} names no failed check, and {difference(new.result, game.editions[-1])}")
        elif (
            self._league.corrections_keep_order
            and old
            and old.result in game.editions[game.editions.index(new.result) + 1 :]
        ):
            world.fail(f"version going back: {game} has the figures of an older release")
        if not old and world.is_upstreams_chance(game) and (final := self._final_against(game, began)):
            world.fail(f"disputed score published: {game} is {new.result.score}, and ESPN's final is {final}")

    def _final_against(self, game, before):
        standing = self._world.evidence.finals_standing(game, before)
        return standing[0] if standing and self.games[game.game_id].result.score not in standing else None

    def _check_standings(self):
        rows = self._world.postgres.look(f"select team, wins, losses, ties from {self._name}.standings")
        shown = Counter({(row["team"], kind): row[kind] for row in rows for kind in ("wins", "losses", "ties")})
        due = records_of(
            filter(self.has_result, self._league.games), lambda game: self.games[game.game_id].result.score
        )
        if shown != due:
            self._world.fail(f"counted twice: the standings of {self._name} have {+shown}, and its results {due}")

    def _check_live(self):
        world = self._world
        for table, game_id in world.postgres.look(self._live_rows):
            world.fail(f"live row in the stable world: a reader sees {game_id} in {self._name}.{table}")
        for table, game_id in self.live_rows():
            if self.has_result(self._truth_of(game_id)):
                world.fail(f"mixed game: {game_id} has live rows in {self._name}.{table} beside its result")
        query = f"select game_id, away_score + home_score from {self._name}.situations where home_score is not null"
        before, self.points_live = self.points_live, dict(map(tuple, world.postgres.look(query, login="superuser")))
        for game_id, points in self.points_live.items():
            if points < before.get(game_id, 0) and (game := self._truth_of(game_id)) not in world.misreported:
                world.fail(f"live going back: {game} went from {before[game_id]} points to {points}")

    def _check_available(self):
        fail = self._world.fail
        for game_id in (game_id for game_id, (state, *_) in self.states().items() if state == "available"):
            game, stored = self._truth_of(game_id), self.games.get(game_id)
            if not (game and stored and stored.result in game.editions) or stored.failed_checks:
                fail(f"wrongly available: {self._name} {game_id} was never so, or fails a check")
            elif final := self._final_against(game, self._swept_from):
                fail(f"wrongly available: {game} is {stored.result.score}, and ESPN's final is {final}")


def difference(ours, true):
    if ours.score != true.score:
        return f"its score is {ours.score}, not {true.score}"
    player = min(one for one in ours.lines | true.lines if ours.lines.get(one) != true.lines.get(one))
    return f"player {player} has {ours.lines.get(player)}, not {true.lines.get(player)}"
