"""Records that no handler can take, and a producer that will send anything."""

from aiokafka import AIOKafkaProducer

_TYPE = ("ce_type", b"gridwire.run.closed")
POISON = {
    "bad JSON": (b'{"run_id": ', [_TYPE]),
    "null header": (b"{}", [("ce_type", None)]),
    "non-UTF-8 header": (b"{}", [("ce_type", b"\xff\xfe")]),
    "unknown version": (b'{"schema_version": 2}', [_TYPE, ("ce_dataschema", b"urn:gridwire:schema:run.closed:2")]),
    "tombstone": (None, [_TYPE]),
    "oversized": (b" " * 1_020_000, [_TYPE]),
}


async def produce(world, topic, *records, key=b"2025"):
    """Each record is a value and its headers."""
    servers = world.values["kafka_bootstrap_servers"]
    async with AIOKafkaProducer(bootstrap_servers=servers, enable_idempotence=True) as producer:
        for value, headers in records:
            await producer.send_and_wait(topic.full_name(world.values["topic_prefix"]), value, key, headers=headers)
