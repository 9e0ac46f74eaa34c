"""Every generated file, by its path."""

import json
from pathlib import Path

import yaml

from gridwire_gateway.app import routed_app
from tools import contract, promises
from tools.client.files import client_files, feed_events
from tools.examples import EXAMPLES
from tools.settings_reference import settings_reference

ROOT = Path(__file__).parents[1]


def generated_files() -> dict[str, str]:
    documents = {
        **{f"json/{contract.short_name(kind)}.json": contract.json_schema(kind) for kind in contract.events()},
        **{f"examples/{name}.json": event.model_dump(mode="json") for name, event in EXAMPLES.items()},
    }
    return {
        **{f"schemas/{name}": json.dumps(document, indent=2) + "\n" for name, document in documents.items()},
        "schemas/asyncapi.yaml": yaml.safe_dump(contract.asyncapi(), sort_keys=False, width=120),
        promises.FILE: "".join(f"{line}\n" for line in sorted(promises.current())),
        "docs/settings.md": settings_reference(),
        **client_files(routed_app().openapi(), feed_events()),
    }
