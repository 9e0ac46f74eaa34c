import json
from typing import Literal

import jsonschema
import pytest
import yaml
from pydantic import create_model

from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent, unwrap, wrap
from gridwire_schemas.health import Verdict
from tools import contract, promises
from tools.examples import EXAMPLES
from tools.generated import ROOT, generated_files


def test_generated_files_are_current():
    generated = generated_files()
    on_disk = {str(path.relative_to(ROOT)) for path in ROOT.glob("schemas/*/*.json")}

    assert [name for name, text in generated.items() if (ROOT / name).read_text() != text] == [], "run python -m tools"
    assert on_disk <= generated.keys()


def test_nothing_that_was_promised_is_gone():
    assert promises.broken(ROOT) == []


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ({"score": int, "state": Literal["a", "b"], "added": str}, False),
        ({"state": Literal["a", "b"]}, True),
        ({"score": str, "state": Literal["a", "b"]}, True),
        ({"score": int | None, "state": Literal["a", "b"]}, True),
        ({"score": int, "state": Literal["a", "b", "c"]}, True),
    ],
    ids=["added", "removed", "retyped", "nullable", "new member"],
)
def test_the_check_tells_a_breaking_change_from_an_addition(fields, breaks):
    def promised(fields):
        return set(
            promises.fields(create_model("Outer", inner=list[create_model("Inner", **fields)]).model_json_schema())
        )

    assert bool(promised({"score": int, "state": Literal["a", "b"]}) - promised(fields)) == breaks


def test_every_public_event_has_an_example_that_fits_its_published_schema():
    document = yaml.safe_load((ROOT / "schemas/asyncapi.yaml").read_text())

    assert {type(event) for event in EXAMPLES.values()} == set(contract.events(contract.PUBLIC_TOPICS))
    for name, event in EXAMPLES.items():
        reference = document["components"]["messages"][contract.short_name(type(event))]["payload"]["$ref"]
        example, schema = (json.loads((ROOT / "schemas" / p).read_text()) for p in (f"examples/{name}.json", reference))
        jsonschema.validate(example | {"a_later_field": 1}, schema)
        assert type(event).model_validate(example | {"a_later_field": 1}) == event


@pytest.mark.parametrize(
    "headers", [{"ce_type": "gridwire.game"}, {"ce_dataschema": "urn:gridwire:schema:verdict:2"}], ids=str
)
def test_a_record_of_another_type_or_version_is_refused(headers):
    message = wrap(topics.VERDICTS, "key", EXAMPLES["verdict"])

    assert isinstance(unwrap(topics.VERDICTS, message.headers, message.value), Verdict)
    with pytest.raises(InvalidEvent):
        unwrap(topics.VERDICTS, message.headers | headers, message.value)
