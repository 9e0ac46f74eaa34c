"""Faults of processes, of the network and of disks."""

from functools import partial

from gridwire_schemas import topics
from tests.simulation.deployment import PROCESSES, PUBLISHERS
from tests.simulation.faults.shot import fault
from tests.simulation.kafka import PARTITIONS, SESSION_SECONDS

_PUBLIC = [topics.GAMES, topics.GAMES, topics.VERDICTS, topics.INJURIES]


def _busy_topics(world):
    """The public ones come more than once, to be picked more often."""
    busy = [topic for topic in world.kafka.topics if topic not in (topics.PILOTS, topics.DEAD_LETTERS)]
    return busy + [topic for league in world.kafka.leagues for topic in topics.in_league(league, *_PUBLIC)]


def _on_a_trip(world, shot, **changes):
    """The next few batches of one sender."""
    sender, left = shot.pick(PROCESSES), shot.chance.randint(1, 6)
    shot.detail = f"{left} of {sender}'s"

    def mishap(trip):
        nonlocal left
        if trip.sender == sender and left:
            left -= 1
            vars(trip).update(changes)
            shot.matters()

    shot.while_it_lasts(world.kafka.mishaps, mishap)


def _in_mid_work(world, shot, names, act):
    """To the first of these processes that does some more work, between two of its statements or sends."""
    after = shot.chance.randint(1, shot.pick((4, 15, 40)))
    shot.detail = f"{' or '.join(names)}, after {after} steps of work"

    def spring(name):
        if not shot.mattered:
            shot.matters()
            act(name)

    for name in names:
        shot.undoing.append(world.deployment.processes[name].set_trap(after, lambda name=name: spring(name)))


def _stall(world, seconds, name):
    process = world.deployment.processes[name]
    began = world.stalls[name][0] if process.stalled else world.loop.time()
    process.stall(seconds)
    world.stalls[name] = began, process.stalled_until


def _a_group(world, shot):
    (service, topic), group = shot.pick(
        (key, group)
        for key, group in world.kafka.groups.items()
        if key[1] in _busy_topics(world) and key[1] in world.kafka.logs
    )
    shot.detail = f"{service} on {topic.name}"
    return group


@fault(4)
def duplicated_send(world, shot):
    _on_a_trip(world, shot, **shot.pick(({"copies": 2}, {"acknowledged": False})))


@fault(3)
def replayed_records(world, shot):
    """A group's offsets go back."""
    group = _a_group(world, shot)
    for partition in range(PARTITIONS):
        if group.committed[partition]:
            shot.matters()
            group.committed[partition] = max(group.committed[partition] - shot.chance.randint(1, 30), 0)
    world.kafka.rebalance(group)


@fault(4)
def delayed_send(world, shot):
    _on_a_trip(world, shot, seconds=shot.pick((0.5, 2, 8)))


@fault(4)
def rebalance(world, shot):
    def move_partitions(name):
        for (service, _), group in world.kafka.groups.items():
            if name.startswith(service):
                world.kafka.rebalance(group)

    _in_mid_work(world, shot, shot.pick((PUBLISHERS, PUBLISHERS, ("health",))), move_partitions)


@fault(6)
def publishers_race(world, shot):
    """One stalls in mid-work for so long that the other takes its records, and then both go on."""
    seconds = SESSION_SECONDS + shot.pick((0.1, 2, 6))
    _in_mid_work(world, shot, PUBLISHERS, partial(_stall, world, seconds))


@fault(2)
def stall(world, shot):
    seconds = shot.pick((2, 12, 25))
    _in_mid_work(world, shot, [shot.pick(PROCESSES)], partial(_stall, world, seconds))


@fault(8)
def crash(world, shot):
    names, seconds = shot.pick((PUBLISHERS, PUBLISHERS, *([name] for name in PROCESSES[2:]))), shot.pick((0.1, 2, 10))
    _in_mid_work(world, shot, names, lambda name: world.deployment.restart(name, seconds))


@fault(2)
def connections_cut(world, shot):
    _in_mid_work(world, shot, PUBLISHERS, lambda _: world.postgres.cut_connections())


def _outage(world, shot, server):
    def end():
        server.down = False

    server.down, server.on_refusal = True, shot.matters
    world.loop.call_later(shot.pick((1, 4, 10)), end)


@fault(2)
def database_outage(world, shot):
    world.postgres.cut_connections()
    _outage(world, shot, world.postgres)


@fault(2)
def broker_outage(world, shot):
    _outage(world, shot, world.kafka)


@fault(5)
def lost_tail(world, shot):
    """Records that the broker had acknowledged."""
    topic, count = shot.pick(one for one in _busy_topics(world) if one in world.kafka.logs), shot.pick((1, 3, 10))
    shot.detail = f"{count} of {topic.name}"
    shot.mattered = bool(world.kafka.lose_tail(topic, shot.chance.randrange(PARTITIONS), count))


@fault(1)
def lost_topic(world, shot):
    """Until the operator runs `migrate`."""
    topic = shot.pick(_busy_topics(world))
    shot.detail, shot.mattered = topic.name, bool(world.kafka.records(topic))
    world.kafka.delete_topic(topic)
    shot.undoing.append(world.kafka.create_topics)
