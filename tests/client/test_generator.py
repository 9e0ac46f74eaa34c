"""The generator, on routes that the gateway might have."""

import copy
import inspect
import re
import shutil
import subprocess
import sys

import pytest
from pydantic import create_model

from gridwire_client import AsyncGridwire, Gridwire
from tests.client import other_gateway
from tools.client.files import PACKAGE, client_files
from tools.client.source import Unsupported
from tools.generated import ROOT

EVENTS = {"cheer": other_gateway.Cheer}
JSON = "application/json"


def methods(client):
    return {name: one for name, one in inspect.getmembers(client, inspect.isfunction) if not name.startswith("_")}


def test_a_client_for_bodies_writes_and_empty_answers_is_clean_and_works(tmp_path):
    shutil.copytree(ROOT / PACKAGE, tmp_path / PACKAGE)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, text in client_files(other_gateway.app.openapi(), EVENTS).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    shutil.copy(other_gateway.__file__, tmp_path / "client")

    for arguments in (["-m", "ruff", "check", PACKAGE], ["client/other_gateway.py"]):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("path", "change", "complaint"),
    [
        ("deletion", {"operationId": "get_webhooks"}, "Two methods would be called webhooks"),
        ("deletion", {"operationId": "close"}, "Two methods would be called close"),
        ("deletion", {"requestBody": {"content": {"text/csv": {}}}}, "not JSON"),
        ("deletion", {"parameters": [{"name": "x-token", "in": "header", "required": True}]}, "requires the header"),
        ("webhooks", {"parameters": [{"name": "url", "in": "query", "schema": {}}]}, "two arguments of one name"),
        ("key", {"responses": {"204": {}}}, "takes its new key from `key`"),
        (
            "deletion",
            {"responses": {"200": {"content": {JSON: {"schema": {"anyOf": [{"type": "string"}, {"type": "null"}]}}}}}},
            "several shapes",
        ),
    ],
)
def test_what_it_would_get_wrong_is_refused(path, change, complaint):
    document = copy.deepcopy(other_gateway.app.openapi())
    document["paths"][f"/v1/account/{path}"]["post"] |= change

    with pytest.raises(Unsupported, match=complaint):
        client_files(document, EVENTS)


def test_two_models_of_one_name_are_refused():
    with pytest.raises(Unsupported, match="Two different models are called Webhook"):
        client_files(other_gateway.app.openapi(), {"hook": create_model("Webhook", other=(int, ...))})


def test_both_clients_take_the_same_arguments():
    blocking, awaited = methods(Gridwire), methods(AsyncGridwire)
    awaited["close"] = awaited.pop("aclose")

    assert {name: inspect.signature(one).parameters for name, one in blocking.items()} == {
        name: inspect.signature(one).parameters for name, one in awaited.items()
    }


def test_the_manual_lists_every_method():
    table = (
        (ROOT / "docs/client.md").read_text(encoding="utf-8").partition("| about | methods |")[2].partition("\n\n")[0]
    )

    assert set(re.findall(r"`(\w+)\(", table)) == methods(Gridwire).keys() - {"close"}
