"""The order in which versions may land on a topic."""

_TURN_SECONDS, _SECONDS_ON_THE_WAY = 15, 10


class Order:
    def __init__(self, world):
        self._world = world
        self.may_come_again = set()
        """The ids of the records that have been sent, and of those that a restored backup had yet to send."""
        self._last_version = {}

    def start_afresh(self):
        self._last_version.clear()

    def check(self, record, event):
        """A record may come twice. Another may come late only from a relay that has lost its turn."""
        place, repeated = (record.topic.name, record.key), event["record_id"] in self.may_come_again
        self.may_come_again.add(event["record_id"])
        last = self._last_version.get(place, 0)
        if event["version"] < last and not repeated and not self._a_relay_was_frozen():
            self._world.fail(f"version going back: {place} has {event['version']} after {last}")
        self._last_version[place] = max(last, event["version"])

    def _a_relay_was_frozen(self):
        since = self._world.loop.time() - _SECONDS_ON_THE_WAY
        stalls = (stall for name, stall in self._world.stalls.items() if name.startswith(("publisher", "health")))
        return any(ended - began > _TURN_SECONDS and ended > since for began, ended in stalls)
