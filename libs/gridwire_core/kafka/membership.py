"""A member of a Kafka consumer group.

faststream connects it and holds its subscription. The subscriber is given no handler, so faststream runs no loop for
it: that loop sleeps after each empty poll, drops a batch over one odd header, and cannot check a fetch's bookmarks.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from aiokafka import AIOKafkaConsumer
from aiokafka.errors import IllegalStateError, KafkaError
from faststream import AckPolicy
from faststream.kafka import KafkaBroker
from faststream.security import BaseSecurity, SASLPlaintext, SASLScram256, SASLScram512

from gridwire_core.errors import Outage
from gridwire_core.kafka.bookmarks import Bookmarks
from gridwire_core.kafka.connection import REQUEST_TIMEOUT_MS, kafka_outages, servers, tls_context
from gridwire_core.kafka.interfaces import group_id
from gridwire_core.kafka.reader import as_record
from gridwire_core.kafka.records import Record
from gridwire_core.settings import Settings
from gridwire_schemas.topics import INGEST_GAMES, Topic

JOIN_SECONDS, ASK_SECONDS, LEAVE_SECONDS = 60, 5, 5
FETCH_BYTES = 3 * 2**20
# Several batches of games with every play column, so that one is decided while another is written.
GAMES_FETCH_BYTES = 14 * 2**20
# The limit on a fetch counts compressed bytes, so a compressed topic's batches are bounded by their records.
BATCH_RECORDS, COMPRESSED_BATCH_RECORDS = 1000, 160

_MECHANISMS = {"PLAIN": SASLPlaintext, "SCRAM-SHA-256": SASLScram256, "SCRAM-SHA-512": SASLScram512}


class GroupMember:
    def __init__(self, settings: Settings, service: str, topic: Topic, long_poll_ms: int) -> None:
        self._settings = settings
        self._topic = topic
        self._name = topic.full_name(settings.topic_prefix)
        group = group_id(settings.topic_prefix, service, topic)
        self._bookmarks = Bookmarks(settings, group)
        self._broker = _broker(settings)
        fetch_bytes = GAMES_FETCH_BYTES if topic is INGEST_GAMES else FETCH_BYTES
        self._subscriber = self._broker.subscriber(
            self._name,
            group_id=group,
            fetch_max_wait_ms=long_poll_ms,
            ack_policy=AckPolicy.MANUAL,
            listener=self._bookmarks,
            auto_offset_reset="earliest",
            session_timeout_ms=6000,
            heartbeat_interval_ms=1000,
            max_partition_fetch_bytes=fetch_bytes,
            fetch_max_bytes=fetch_bytes,
        )

    @property
    def _consumer(self) -> AIOKafkaConsumer:
        assert self._subscriber.consumer is not None
        return self._subscriber.consumer

    async def join(self) -> None:
        try:
            with kafka_outages(self._settings):
                async with asyncio.timeout(JOIN_SECONDS):
                    await self._bookmarks.open()
                    await self._broker.start()
        except Outage:
            await self.leave()
            raise

    async def fetch(self) -> list[Record]:
        consumer = self._consumer
        most = COMPRESSED_BATCH_RECORDS if self._topic.compressed else BATCH_RECORDS
        try:
            await self._bookmarks.before_fetch(consumer)
            batches = await self._bookmarks.accept(consumer, await consumer.getmany(timeout_ms=1000, max_records=most))
        except IllegalStateError as error:
            raise Outage(f"The consumers of {self._name} are rebalancing") from error
        return [as_record(self._topic, raw) for batch in batches.values() for raw in batch]

    async def commit(self, handled: Sequence[Record]) -> None:
        await self._bookmarks.commit(self._consumer, [record.raw for record in handled])

    def go_back(self) -> None:
        self._bookmarks.go_back()

    async def lag(self) -> int | None:
        consumer = self._consumer
        try:
            async with asyncio.timeout(ASK_SECONDS):
                # Left to itself, aiokafka takes five minutes to notice that a deleted topic is back.
                answered = await consumer._client.force_metadata_update()
                if not answered or not consumer.partitions_for_topic(self._name):
                    raise KafkaError
                ends = await consumer.end_offsets(list(consumer.assignment()))
                return max(sum([end - await consumer.position(partition) for partition, end in ends.items()]), 0)
        except IllegalStateError:
            # A rebalance took a partition away between the two questions.
            return None
        except (KafkaError, OSError) as error:
            raise Outage(f"Kafka's brokers are not serving {self._name}") from error

    async def leave(self) -> None:
        with suppress(TimeoutError, KafkaError):
            await asyncio.wait_for(self._broker.stop(), LEAVE_SECONDS)
        await self._bookmarks.close()


def _broker(settings: Settings) -> KafkaBroker:
    logger = logging.getLogger("faststream")
    logger.setLevel(logging.ERROR)
    return KafkaBroker(
        servers(settings),
        security=_security(settings),
        client_id="gridwire",
        request_timeout_ms=REQUEST_TIMEOUT_MS,
        consumer_only=True,
        allow_auto_create_topics=False,
        logger=logger,
    )


def _security(settings: Settings) -> BaseSecurity:
    context = tls_context(settings)
    if settings.kafka_sasl_mechanism is None:
        return BaseSecurity(context, use_ssl=context is not None)
    username, password = settings.required("kafka_username"), settings.required("kafka_password")
    mechanism = _MECHANISMS[settings.kafka_sasl_mechanism]
    signed_in: BaseSecurity = mechanism(username, password, context, use_ssl=context is not None)
    return signed_in
