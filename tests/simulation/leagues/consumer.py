"""A consumer of one league's topics, and what must hold of what it sees."""

from pydantic_core import from_json

from tests.simulation.checks.moments import Listener
from tests.simulation.checks.order import Order


class Consumer:
    def __init__(self, world):
        self._world = world
        self._listener = Listener(world)
        self._order = Order(world)
        self.games = {}
        self.verdicts = {}
        self.moments = {}
        self.heartbeat = None

    def take(self, record):
        if record.topic.audience != "consumers":
            return
        event = from_json(record.value) | {"record_id": record.headers["ce_id"], "type": record.headers["ce_type"]}
        self._listener.take(record.topic, event)
        match record.topic.role:
            case "games" | "live":
                self._take_game(record, event)
            case "moments" | "moments.live":
                if self.moments.setdefault(event["moment_id"], event)["record_id"] != event["record_id"]:
                    self._world.fail(f"moment told twice: {event['text']}")
            case "verdicts":
                self.verdicts[record.key] = event
            case "health" if record.key == "controller":
                self.heartbeat = event

    def _take_game(self, record, event):
        self._order.check(record, event)
        if not record.topic.fenced and (event["basis"] == "live" or event["situation"]):
            self._world.fail(f"live row in the stable world: {record.key} is live on {record.topic.name}")
        if record.key not in self.games or event["version"] > self.games[record.key]["version"]:
            self.games[record.key] = event

    def standing_moments(self, game):
        told = [moment for moment in self.moments.values() if moment["game_id"] == game.game_id]
        retracted = {moment["retracts"] for moment in told}
        return [moment for moment in told if moment["moment_id"] not in retracted and not moment["retracts"]]
