"""What operators do, and what time does."""

import asyncio
from datetime import timedelta

from gridwire_cli.refill import REFILLED, refill
from gridwire_core.errors import GridwireError, Outage
from gridwire_publisher import operations
from gridwire_schemas.attestations import Score
from tests.simulation.deployment import PROCESSES, PUBLISHERS
from tests.simulation.faults.shot import Misfire, fault
from tests.simulation.truth import NEXT_SEASON_BEGINS

_SWITCHES = {
    "plays": ["ingest_games"],
    "games_lane": ["ingest_games", "health"],
    "injuries_lane": ["ingest_injuries", "health"],
    "live_lane": ["live_status", "health"],
    "health_repairs": ["health"],
}


def _command(world, shot, act):
    def note(task):
        shot.mattered = not task.cancelled() and task.result()

    dies_after = shot.chance.randint(1, 25) if shot.chance.random() < 0.2 else None
    world.deployment.command(act, dies_after).add_done_callback(note)


def _signed(stamper):
    return operations.Act("operator", "checked", stamper)


@fault(3)
def review(world, shot):
    """The operator vouches for a score, rightly or not, or accepts the failed checks."""
    match = shot.pick(world.truth.official[-3:])
    end = match.snaps[-1].after
    score = shot.pick((None, *(Score(away=end.away_score, home=end.home_score + more) for more in (0, 0, 3))))
    shot.detail = f"{match.game_id} {score}"
    # It counts from now, since a command that dies may have committed.
    reviews, said = world.evidence.reviews, (match.espn_id, score and (score.away, score.home))
    reviews.append(said)

    async def act(database, _, stamper):
        try:
            await operations.review(database, match.game_id, score, _signed(stamper))
        except GridwireError as refusal:
            if not isinstance(refusal, Outage):
                reviews.remove(said)
            raise

    _command(world, shot, act)


@fault(1)
def wrongly_called_off(world, shot):
    soon = world.loop.true_time() + timedelta(minutes=1)
    game_id = shot.detail = shot.pick(match for match in world.truth.matches if match.kickoff > soon).game_id
    _command(world, shot, lambda database, _, stamper: operations.call_off(database, game_id, _signed(stamper)))


@fault(2)
def withdrawal(world, shot):
    """Of an id that is not the game's true one."""
    true_ids = {match.game_id for match in world.truth.matches}
    known = world.postgres.look(
        "select game_id from nfl.games where superseded_by is null union select game_id from ledger.holds order by 1",
        login="superuser",
    )
    game_id = shot.detail = shot.pick(game_id for (game_id,) in known if game_id not in true_ids)
    world.checks.withdrawn.add(game_id)
    _command(world, shot, lambda database, _, stamper: operations.withdraw(database, game_id, None, _signed(stamper)))


@fault(2)
def mark_reset(world, shot):
    lane, season = shot.pick(("games", "injuries")), world.truth.seasons[-1].season
    shot.detail = lane

    async def reset(database, *_):
        try:
            await operations.reset_marks(database, lane, season, "operator", "an upload was wrong")
        finally:
            world.checks.may_go_back.update(world.truth.matches if lane == "games" else ())

    _command(world, shot, reset)


@fault(2)
def republish(world, shot):
    world.kafka.create_topics()
    _command(world, shot, lambda *given: refill(*given, REFILLED, force=False))


@fault(3)
def switch(world, shot):
    name = shot.detail = shot.pick(name for name in _SWITCHES if name not in world.deployment.switches)

    def restart():
        for service in _SWITCHES[name]:
            world.deployment.restart(service, 0.5)

    world.deployment.switches[name] = "disabled"
    shot.undoing += [lambda: world.deployment.switches.pop(name), restart]
    shot.matters()
    restart()


@fault(2)
async def restore(world, shot):
    """As the runbook has it: stop the services, put the backup in place, and republish."""
    age = shot.pick(range(1, min(len(world.backups), 4) + 1))
    backup, evidence = world.backups[-age]
    shot.detail = f"of the backup {age} from last"
    world.deployment.stop()
    await asyncio.sleep(30)
    world.kafka.create_topics()
    before = world.checks.versions()
    world.postgres.restore(backup)
    world.evidence.go_back_to(evidence)
    world.checks.start_afresh()
    unsent = world.postgres.look(
        "select headers ->> 'ce_id' from relay.outbox where sent_at is null", login="superuser"
    )
    world.consumer.order.may_come_again.update(record_id for (record_id,) in unsent)
    shot.mattered = world.checks.versions() != before
    world.consumer.start_afresh_if_ahead_of(world.kafka)
    if not await world.deployment.command(lambda *given: refill(*given, REFILLED, force=True)):
        world.fail("the topics could not be republished after a restore")
    world.deployment.start()


@fault(3)
def clock_jump(world, shot):
    everything = (*PROCESSES, "database", "operator")
    clocks = shot.pick((everything, PUBLISHERS, *([name] for name in everything[:-1])))
    error = shot.pick((timedelta(seconds=30), timedelta(minutes=20), timedelta(days=2))) * shot.pick((1, -1))
    errors = world.deployment.clock_errors
    if any(errors[name] for name in clocks):
        raise Misfire
    shot.detail = f"{'all' if clocks is everything else ' and '.join(clocks)} by {error.total_seconds():+.0f} s"
    for name in clocks:
        errors[name] = error
        shot.undoing.append(lambda name=name: errors.pop(name))
        if process := world.deployment.processes.get(name):
            shot.undoing.append(process.set_trap(1, shot.matters))
    shot.mattered = "database" in clocks


@fault(2)
def retention_expires(world, shot):
    """Every compacted topic is compacted, and another loses its old records, or all of them, read or not."""
    now, emptied = world.loop.true_time(), shot.pick(world.kafka.topics)
    shot.detail = f"all of {emptied.name}"
    for topic in world.kafka.topics:
        kept_for = timedelta(days=-9 if topic is emptied else topic.retention_days or 0)
        shot.mattered |= bool(world.kafka.clean(topic, now - kept_for))


@fault(0)
async def season_rollover(world, shot):
    """It has its place near the end of a story, and is never drawn."""
    world.truth.rolled_over = True
    await world.sleep_until(NEXT_SEASON_BEGINS)
    world.upstream.when_the_new_schedule_is_fetched(shot.matters)
