import struct

from aiokafka.client import AIOKafkaClient
from aiokafka.protocol.fetch import FetchRequest

from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.connection import client_options
from gridwire_schemas.topics import TOPICS

VALUE = b'{"text": "a play"}' * 5000
NONE, ZSTD = 0, 4


async def codec_of_first_batch(client, name):
    """As the broker stored it. A consumer would hide it."""
    await client.force_metadata_update()
    (broker,) = client.cluster.brokers()
    answer = await client.send(broker.nodeId, FetchRequest(100, 1, 2**20, 0, [(name, [(0, 0, 2**20)])]))
    (attributes,) = struct.unpack_from(">h", answer.topics[0][1][0][-1], 21)
    return attributes & 7


async def test_only_what_the_lanes_send_is_compressed_and_all_of_it_reads_back(world):
    settings, codecs = world.settings(), {}
    client = AIOKafkaClient(**client_options(settings))
    await client.bootstrap()
    try:
        async with connected(settings) as bus:
            for topic in TOPICS.values():
                await bus.send_raw(topic.full_name(settings.topic_prefix), b"key", VALUE, {})
                codecs[topic.name] = await codec_of_first_batch(client, topic.full_name(settings.topic_prefix))
                assert [record.value for record in await world.records(topic)] == [VALUE]
    finally:
        await client.close()

    from_lanes = ("ingest.games", "ingest.injuries", "ingest.tables", "ingest.live", "observations", "pilots")
    assert codecs == dict.fromkeys(TOPICS, NONE) | dict.fromkeys(from_lanes, ZSTD)
