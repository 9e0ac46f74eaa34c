"""Kafka as logs in memory. `test_broker_contract.py` holds it and the real broker to the same behaviour."""

import asyncio
import zlib
from bisect import bisect_left
from collections import defaultdict
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field

from gridwire_core.clock import wait_for
from gridwire_core.errors import Outage
from gridwire_core.kafka.interfaces import SEND_SECONDS
from gridwire_core.kafka.records import Entry, Record
from gridwire_core.kafka.topic_settings import Layout
from gridwire_schemas.base import NFL
from gridwire_schemas.topics import DEFAULT_PREFIX, topics_of

PARTITIONS = 2
SESSION_SECONDS = 6


@dataclass
class Log:
    records: list = field(default_factory=list)
    start: int = 0
    end: int = 0

    def since(self, offset):
        return self.records[bisect_left(self.records, offset, key=lambda record: record.raw.offset) :]


@dataclass
class Group:
    members: list = field(default_factory=list)
    committed: dict = field(default_factory=lambda: defaultdict(int))
    generation: int = 0


class Kafka:
    def __init__(self, chance, prefix=DEFAULT_PREFIX, poll_seconds=30, leagues=(NFL,)):
        self.chance = chance
        self.leagues = leagues
        self.topics = topics_of(leagues)
        self.prefix = prefix
        self.poll_seconds = poll_seconds
        self.logs = {}
        self.groups = defaultdict(Group)
        self.down = False
        self.on_the_way = 0
        self.mishaps = []
        """Each is asked about a batch that is being sent, and may change its `Trip`."""
        self.on_append = lambda record: None
        self.on_fetch = self.on_commit = lambda service, records: None
        self.on_refusal = lambda: None
        self._news = defaultdict(asyncio.Event)
        self.create_topics()

    def create_topics(self):
        for topic in self.topics:
            self.logs.setdefault(topic, [Log() for _ in range(PARTITIONS)])

    def delete_topic(self, topic):
        self.logs.pop(topic, None)
        for group in self.groups_of(topic):
            group.committed.clear()
            self.rebalance(group)

    def records(self, topic):
        return [record for log in self.logs.get(topic, []) for record in log.records]

    def groups_of(self, topic):
        return [group for (_, its_topic), group in self.groups.items() if its_topic is topic]

    def lag(self, group, topic):
        return sum(len(log.since(group.committed[at])) for at, log in enumerate(self.logs.get(topic, [])))

    def append(self, topic, key, value, headers, sent_at):
        partition = zlib.crc32(key or b"") % PARTITIONS
        log, encoded = self.logs[topic][partition], [(name, text.encode()) for name, text in headers.items()]
        entry = Entry(
            topic.full_name(self.prefix), partition, log.end, int(sent_at.timestamp() * 1000), key, value, encoded
        )
        log.records.append(record := Record(topic, entry))
        log.end += 1
        self.on_append(record)
        self._wake(topic)

    def lose_tail(self, topic, partition, count):
        """Returns the records that were acknowledged and are gone. Their offsets will be used again."""
        log = self.logs[topic][partition]
        if lost := log.records[-count:]:
            del log.records[-count:]
            log.end = lost[0].raw.offset
            for group in self.groups_of(topic):
                group.committed[partition] = min(group.committed[partition], log.end)
                self.rebalance(group)
        return lost

    def clean(self, topic, expired_before):
        """Compact it, or let its old records expire. Returns how many went."""
        gone = 0
        for log in self.logs.get(topic, []):
            before = len(log.records)
            if topic.retention_days is None:
                newest = {record.key: record for record in log.records}
                log.records = [record for record in log.records if newest[record.key] is record]
            else:
                young = (
                    one.raw.offset for one in log.records if one.raw.timestamp >= expired_before.timestamp() * 1000
                )
                log.start = next(young, log.end)
                log.records = log.since(log.start)
            gone += before - len(log.records)
        return gone

    def rebalance(self, group):
        """Partitions change hands at once, while their last owner may still be handling a batch."""
        group.generation += 1
        for member in group.members:
            self._wake(member.topic)

    async def wait_for_news(self, topic):
        await wait_for(self._news[topic], self.poll_seconds)

    def _wake(self, topic):
        if topic in self._news:
            self._news.pop(topic).set()


@dataclass
class Trip:
    """What becomes of one batch."""

    sender: str
    topic: object
    seconds: float = 0.002
    copies: int = 1
    acknowledged: bool = True


class Client:
    """One process's broker, producer and log reader."""

    def __init__(self, kafka, process):
        self._kafka = kafka
        self._process = process
        self._last_trip = {}

    async def reach(self, topic=None):
        await self._process.reach_out()
        if self._kafka.down or (topic and topic not in self._kafka.logs):
            self._kafka.on_refusal()
            raise Outage("Kafka is away" if self._kafka.down else f"There is no topic {topic.name}")

    def producer(self):
        return nullcontext(self)

    async def send(self, messages, timeout=SEND_SECONDS):
        by_topic = defaultdict(list)
        for message in messages:
            by_topic[message.topic].append((message.key.encode(), message.value, message.headers))
        try:
            async with asyncio.timeout(timeout):
                for topic, batch in by_topic.items():
                    await self._send(topic, batch)
        except TimeoutError as error:
            raise Outage("Kafka did not answer") from error

    async def send_raw(self, topic, key, value, headers):
        (known,) = (one for one in self._kafka.topics if one.full_name(self._kafka.prefix) == topic)
        await self._send(known, [(key, value, headers)])

    async def _send(self, topic, batch):
        await self.reach(topic)
        trip = Trip(self._process.name, topic)
        for mishap in self._kafka.mishaps:
            mishap(trip)
        self._kafka.on_the_way += 1
        # The batch arrives even if its sender has stopped waiting, or has died.
        arrived, earlier = asyncio.Future(), self._last_trip.get(topic)
        self._last_trip[topic] = arrived
        self._travel(trip, batch, self._process.clock(), earlier, arrived)
        self._process.worked()
        if not (await asyncio.shield(arrived) and trip.acknowledged):
            raise Outage("Kafka did not confirm the records")

    def _travel(self, trip, batch, sent_at, earlier, arrived):
        kafka, loop = self._kafka, asyncio.get_running_loop()

        def arrive(_=None):
            if earlier and not earlier.done():
                earlier.add_done_callback(arrive)
                return
            kafka.on_the_way -= 1
            arrived.set_result(taken := trip.topic in kafka.logs and not kafka.down)
            for record in batch * trip.copies * taken:
                kafka.append(trip.topic, *record, sent_at)

        loop.call_later(trip.seconds, arrive)

    def member(self, service, topic, long_poll_ms):
        return Member(self._kafka, self, self._process, service, topic)

    @asynccontextmanager
    async def logs(self, layouts):
        await self.reach()
        yield self

    async def offsets(self, topic):
        await self.reach(topic)
        return {at: range(log.start, log.end) for at, log in enumerate(self._kafka.logs[topic])}

    async def read(self, topic, partition, offset):
        await self.reach(topic)
        log = self._kafka.logs[topic][partition]
        if not log.start <= offset < log.end:
            return None
        records = log.since(offset)[:50]
        return records, records[-1].raw.offset + 1 if records else log.end

    async def records(self, topic):
        await self.reach(topic)
        for record in self._kafka.records(topic):
            yield record

    async def absent(self, topics):
        await self.reach()
        return [topic.full_name(self._kafka.prefix) for topic in topics if topic not in self._kafka.logs]

    async def layouts(self):
        await self.reach()
        return {topic: Layout(list(range(PARTITIONS)), 1) for topic in self._kafka.topics if topic in self._kafka.logs}

    async def lag(self, service, topic):
        await self.reach(topic)
        return self._kafka.lag(self._kafka.groups[service, topic], topic)


class Member:
    def __init__(self, kafka, client, process, service, topic):
        self.topic = topic
        self.in_hand = False
        self._kafka = kafka
        self._client = client
        self._process = process
        self._service = service
        self._group = kafka.groups[service, topic]
        self._generation = None
        self._positions = {}
        process.on_death.append(self._fall_silent)
        process.on_stall.append(self._fall_silent)

    async def join(self):
        await self._client.reach(self.topic)
        self._enter()

    async def fetch(self):
        self.in_hand = False
        if not (records := await self._take()):
            await self._kafka.wait_for_news(self.topic)
            records = await self._take()
        self.in_hand = bool(records)
        self._kafka.on_fetch(self._service, records)
        return records

    async def commit(self, handled):
        await self._process.reach_out()
        if self._generation == self._group.generation and not self._kafka.down:
            for record in handled:
                self._group.committed[record.raw.partition] = record.raw.offset + 1
            self._kafka.on_commit(self._service, handled)

    def go_back(self):
        self._generation = None

    async def lag(self):
        await self._client.reach(self.topic)
        if self._generation != self._group.generation:
            return None
        return sum(len(self._kafka.logs[self.topic][at].since(position)) for at, position in self._positions.items())

    async def leave(self):
        await self._process.reach_out()
        self._exit()

    async def _take(self):
        # The real client fetches in the background, and finds nothing while the brokers are away.
        await self._process.reach_out()
        if self._kafka.down or self.topic not in self._kafka.logs:
            await asyncio.sleep(1)
            return []
        self._enter()
        group = self._group
        if self._generation != group.generation:
            own = (
                at for at in range(PARTITIONS) if group.members[(at + group.generation) % len(group.members)] is self
            )
            self._generation, self._positions = group.generation, {at: group.committed[at] for at in own}
        records = []
        for at, position in self._positions.items():
            if batch := self._kafka.logs[self.topic][at].since(position)[: self._kafka.chance.choice((1, 4, 100, 100))]:
                self._positions[at] = batch[-1].raw.offset + 1
                records += batch
        return records

    def _enter(self):
        if self not in self._group.members:
            self._group.members.append(self)
            self._kafka.rebalance(self._group)

    def _exit(self):
        if self in self._group.members:
            self._group.members.remove(self)
            self._kafka.rebalance(self._group)

    def _fall_silent(self):
        def time_out():
            if self._process.dead or self._process.stalled:
                self._exit()

        asyncio.get_running_loop().call_later(SESSION_SECONDS, time_out)
