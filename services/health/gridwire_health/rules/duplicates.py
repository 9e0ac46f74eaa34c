"""Two ids that clash, as by giving a team two games in a week, are one game in doubt, and never two games."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from gridwire_core.identity import GameIdentity
from gridwire_core.league import League
from gridwire_health.rules.universe import Seen
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.games import Status
from gridwire_schemas.observations import WITNESS


class Duplicates:
    """It is told of the stored games, and then of what else claims to be a game."""

    def __init__(
        self, league: League, stored: Sequence[GameIdentity], results: Collection[str], withdrawn: Mapping[str, str]
    ) -> None:
        """`results` are the stored ids that are official, and `withdrawn` gives each withdrawn id's successor."""
        self.rivals: dict[str, set[str]] = defaultdict(set)
        """For a stored game, the other ids that claim a result in its place."""
        self.aliases = dict(withdrawn)
        """Ids that are no games of their own, each with the game that it stands for."""
        self._league = league
        self._withdrawn = withdrawn
        self._stored = {game.game_id: game for game in stored}
        self._results: dict[tuple[object, str], list[GameIdentity]] = defaultdict(list)
        for game_id in results:
            game = self._stored[game_id]
            for other in filter(game.could_repeat, self._results_of_its_teams(game)):
                self.rivals[game_id].add(other.game_id)
                self.rivals[other.game_id].add(game_id)
            for team in game.teams:
                self._results[game.neighbourhood, team].append(game)

    def take_hold(self, hold: Attestation) -> None:
        if hold.rival is None or hold.game_id in self._withdrawn:
            return
        if hold.game_id not in self._stored:
            self.aliases[hold.game_id] = hold.rival
        if hold.score:
            self.rivals[hold.rival].add(hold.game_id)
            self.rivals[hold.game_id].add(hold.rival)

    def take_sighting(self, seen: Seen, successor_id: str | None) -> None:
        """`successor_id` is where the id leads, if it was left behind, or was held as a duplicate and dropped."""
        game_id, played = seen.game.game_id, seen.game.status is Status.FINAL
        if game_id in self._stored or game_id in self._withdrawn:
            return
        game, successor = self._league.identity(seen.game), self._stored.get(successor_id or "")
        if successor and successor.matchup != game.matchup:
            self.aliases.setdefault(game_id, successor.game_id)
        for other in filter(game.clashes_with, self._results_of_its_teams(game)):
            if other.matchup == game.matchup:
                continue
            # A fixture with another opponent may have been called off, and is then still expected in a later week.
            if played or other.teams == game.teams:
                self.aliases.setdefault(game_id, other.game_id)
            # The official schedule's own rivals are known by their holds, which outlast its listing them.
            if played and seen.listed and seen.provider == WITNESS:
                self.rivals[other.game_id].add(game_id)

    def _results_of_its_teams(self, game: GameIdentity) -> list[GameIdentity]:
        return [other for team in sorted(game.teams) for other in self._results[game.neighbourhood, team]]
