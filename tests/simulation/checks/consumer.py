"""A consumer that follows the manual and reads every record as it lands, and what must hold of what it sees."""

from pydantic_core import from_json

from tests.simulation.checks.content import Content
from tests.simulation.checks.moments import Listener
from tests.simulation.checks.order import Order

_VERSIONED = ("games", "live", "injuries")


class Consumer:
    def __init__(self, world):
        self._world = world
        self._listener = Listener(world)
        self.order = Order(world)
        self._start_afresh()

    def _start_afresh(self):
        self.games = {}
        self.reports = {}
        self.verdicts = {}
        self.heartbeat = None
        self._by_version = {}
        self._by_revision = {}
        self.order.start_afresh()

    def start_afresh_if_ahead_of(self, kafka):
        """The runbook: a restore knows only what the topics still have, so a consumer forgets any more."""
        records = [
            record
            for topic in kafka.logs
            for record in kafka.records(topic)
            if topic.name in (*_VERSIONED, "corrections")
        ]
        remembered = {record.headers["ce_id"] for record in records}
        newest = [*self.games.values(), *self.reports.values(), *(event for event, _ in self._by_revision.values())]
        if any(event["record_id"] not in remembered for event in newest):
            verdicts = self.verdicts
            self._start_afresh()
            self.verdicts = verdicts
            for record in records:
                self.take(record, in_order=False)

    def take(self, record, in_order=True):
        if record.topic.audience != "consumers":
            return
        event = from_json(record.value) | {"record_id": record.headers["ce_id"], "type": record.headers["ce_type"]}
        self._listener.take(record.topic, event)
        self._keep(record, event, in_order)

    def _keep(self, record, event, in_order):
        topic, key = record.topic.name, record.key
        if topic in _VERSIONED:
            if in_order:
                self.order.check(record, event)
            kept = self.reports if topic == "injuries" else self.games
            if key not in kept or event["version"] > kept[key]["version"]:
                kept[key] = event
        if topic == "games":
            self._check_stable(event)
        elif topic == "live" and event["type"] == "gridwire.game":
            self.meet(key, event["version"], Content.of_event(event))
        elif topic == "verdicts":
            self.verdicts[key] = event
        elif topic == "health" and key == "controller":
            self.heartbeat = event

    def meet(self, game_id, version, content):
        """A version is never used twice, so the tables and every event must agree on it."""
        known = self._by_version.setdefault((game_id, version), content)
        if known != content:
            self._world.fail(
                f"mixed game: version {version} of {game_id} is two games, in which {content.difference_from(known)}"
            )

    def _check_stable(self, game):
        game_id, content = game["game_id"], Content.of_event(game)
        if game["basis"] == "live" or game["situation"]:
            self._world.fail(f"live row in the stable world: {game_id} is live on the games topic")
        self.meet(game_id, game["version"], content)
        if game["revision"]:
            _, known = self._by_revision.setdefault((game_id, game["revision"]), (game, content))
            if not _is_same_result(known, content):
                self._world.fail(
                    f"revision used twice: {game['revision']} of {game_id}, in which {content.difference_from(known)}"
                )


def _is_same_result(one, other):
    """A column that upstream adds is no correction."""
    if (one.score, one.players.keys(), one.plays[0]) != (other.score, other.players.keys(), other.plays[0]):
        return False
    pairs = (pair for player, line in one.players.items() for pair in zip(line, other.players[player], strict=True))
    return all(None in pair or pair[0] == pair[1] for pair in pairs)
