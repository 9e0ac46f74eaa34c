"""Holding the public records to the CloudEvents SDK and to the published schemas."""

import json

import jsonschema
from cloudevents.core.bindings.kafka import KafkaMessage, from_binary_event

from tests.support.data import ROOT
from tests.support.waiting import eventually
from tools import contract


async def assert_every_public_record_conforms(world, league):
    """Each of the league's topics must have records, and each type of event must be among them."""
    public = [topic for topic in contract.PUBLIC_TOPICS if topic.league == league]
    messages, types = contract.asyncapi()["components"]["messages"], set()
    for topic in public:
        await eventually(lambda topic=topic: world.events(topic))
        for record in {r.headers["ce_type"] + r.key: r for r in await world.records(topic)}.values():
            event = from_binary_event(KafkaMessage(dict(record.raw.headers), record.raw.key, record.raw.value))
            name = event.get_type().removeprefix("gridwire.")
            jsonschema.validate(record.headers, messages[name]["headers"])
            schema = json.loads((ROOT / f"schemas/json/{name}.json").read_text())
            jsonschema.Draft202012Validator(schema).validate(event.get_data())
            assert (event.get_subject(), event.get_dataschema()) == (record.key, schema["$id"])
            assert event.get_extension("releaseid") == event.get_data().get("release_id")
            types.add(event.get_type())

    assert types == {kind.TYPE for topic in public for kind in topic.events}
