"""What must hold of moments, as they land and once the faults have stopped."""

import json

_SCORES = ("touchdown", "field_goal")
_TOLD = "select game_id, told::text from ledger.moments"


class Listener:
    def __init__(self, world):
        self._world = world
        self._heard = {}

    def take(self, topic, moment):
        if moment["type"] != "gridwire.moment":
            return
        if (moment["basis"] == "live") != topic.fenced:
            self._world.fail(f"live row in the stable world: a {moment['basis']} moment is on {topic.name}")
        earlier = self._heard.setdefault(moment["moment_id"], moment)
        if any(earlier[name] != moment[name] for name in ("kind", "retracts")):
            self._world.fail(f"moment id used twice: {earlier['text']} and {moment['text']}")


def untrue_moments(world, states):
    """By the publisher's record, since a fault can take a retraction off its topic."""
    matches = {match.game_id: match for match in world.truth.official}
    for game_id, told in world.postgres.look(_TOLD, login="superuser"):
        entries = json.loads(told)["entries"].values()
        standing = [entry["moment"] for entry in entries if entry["retracted_at_play"] is None]
        if game_id not in matches or states.get(game_id, [None])[0] != "available":
            continue
        snaps = matches[game_id].snaps
        scores = [one["play_id"] for one in standing if one["kind"] in _SCORES]
        finals = {(one["away_score"], one["home_score"]) for one in standing if one["kind"] in ("final", "official")}
        if len(set(scores)) < len(scores) or not set(scores) <= {snap.play_id for snap in snaps if snap.points}:
            yield f"moments untrue: in {game_id}, scores stand on the plays {scores}"
        if finals - {(snaps[-1].after.away_score, snaps[-1].after.home_score)}:
            yield f"moments untrue: in {game_id}, the finals {finals} stand"
