"""Ways to take one guard out, each of which must make a story fail."""

from gridwire_core.releases import gate
from gridwire_health import audit
from gridwire_health.rules import verdict
from gridwire_publisher import loader
from gridwire_publisher.rules import games, identity, losses, merge, moments


def _lock(patch, world):
    async def lock_nothing(*_):
        pass

    patch.setattr(loader, "lock_teams", lock_nothing)


def _gate(patch, world):
    patch.setattr(gate, "refusal", lambda *_: None)


def _fence(patch, world):
    world.postgres.as_superuser("alter policy fence on nfl.player_game_stats using (true)")


def _identity(patch, world):
    def by_matchup_alone(offered, played, near, listed):
        return identity.resolve(
            offered, played, [one for one in near if one.identity.matchup == offered.matchup], listed
        )

    patch.setattr(loader, "resolve", by_matchup_alone)


def _dispute(patch, world):
    for module in (games, merge):
        patch.setattr(module, "espns_objection", lambda *_: None)


def _dispute_in_health(patch, world):
    patch.setattr(verdict, "_score_disputes", lambda *_: ())


def _loss(patch, world):
    patch.setattr(merge, "keep_lost", lambda stored, offered, *_: losses.Kept(offered))


def _audit(patch, world):
    patch.setattr(audit, "find_drift", lambda *_: [])


def _retraction(patch, world):
    patch.setattr(moments, "_is_contradicted", lambda *_: False)


GUARDS = {
    "lock": _lock,
    "gate": _gate,
    "fence": _fence,
    "identity": _identity,
    "dispute": _dispute,
    "verdict": _dispute_in_health,
    "loss": _loss,
    "audit": _audit,
    "retraction": _retraction,
}
