"""What released programs and stored data rely on, one fact a line. Lines may be added, and never lost."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gridwire_cli.main import COMMANDS, load_command
from gridwire_core.db.migrate import MIGRATIONS
from gridwire_core.settings import PREFIX, Settings
from gridwire_gateway.app import routed_app
from tools import contract
from tools.columns import readable_columns

FILE = "schemas/promised.txt"


def broken(root: Path) -> list[str]:
    promised = (root / FILE).read_text(encoding="utf-8").splitlines() if (root / FILE).exists() else []
    return sorted(set(promised) - current())


def current() -> set[str]:
    return {*_topics(), *_commands(), *_routes(), *_responses(), *_columns(), *_settings(), *_migrations()}


def fields(schema: dict[str, Any]) -> Iterator[str]:
    for model in (schema, *schema.get("$defs", {}).values()):
        for name, field in model.get("properties", {}).items():
            yield f"field {model['title']}.{name}: {_type(field, schema)}"


def _type(field: dict[str, Any], schema: dict[str, Any], named: bool = True) -> str:
    """A new member of an enumeration is a change too, since a typed reader would refuse it."""
    if "$ref" in field:
        target = schema["$defs"][field["$ref"].rpartition("/")[2]]
        if "enum" in target:
            return _type(target, schema)
        return str(target["title"]) if named else "object"
    if "anyOf" in field:
        return " or ".join(_type(choice, schema, named) for choice in field["anyOf"])
    if "enum" in field or "const" in field:
        return "|".join(map(str, field.get("enum", [field.get("const")])))
    inner = field.get("items") or field.get("additionalProperties")
    name = str(field.get("format", field["type"]))
    return f"{name} of {_type(inner, schema, named)}" if isinstance(inner, dict) else name


def _topics() -> Iterator[str]:
    for topic in contract.PUBLIC_TOPICS:
        for kind in topic.events:
            yield f"topic {topic.full_name()} carries {kind.TYPE} as {kind.__module__}.{kind.__name__}"
            yield from fields(contract.json_schema(kind))


def _commands() -> Iterator[str]:
    for name in COMMANDS:
        command = load_command(name)
        inner = {f"{name} {verb}": one for verb, one in getattr(command, "commands", {}).items()}
        for words, one in {name: command, **inner}.items():
            yield f"command {words}"
            yield from (f"command {words} {flag}" for option in one.params for flag in option.opts if flag[0] == "-")


def _routes() -> Iterator[str]:
    document = routed_app().openapi()
    schema = {"$defs": document["components"]["schemas"]}
    for path, methods in document["paths"].items():
        yield f"route {path}"
        for method, operation in methods.items():
            yield f"route {path} answers {method.upper()}"
            yield from (f"route {path} {parameter['name']}" for parameter in operation.get("parameters", []))
            if body := operation.get("requestBody"):
                taken = _answered(body["content"]["application/json"]["schema"], schema, "")
                yield from (f"route {path} takes {field}" for field in taken)


def _responses() -> Iterator[str]:
    """Each field by its path in the answer, since a reader never sees the models' names."""
    document = routed_app().openapi()
    schema = {"$defs": document["components"]["schemas"]}
    for path, methods in document["paths"].items():
        for status, response in (pair for operation in methods.values() for pair in operation["responses"].items()):
            if status.startswith("2") and "content" in response:
                answer = response["content"]["application/json"]["schema"]
                yield from (f"response {path} {field}" for field in _answered(answer, schema, ""))
    yield from (f"response problem {field}" for field in _answered(schema["$defs"]["Problem"], schema, ""))


def _answered(field: dict[str, Any], schema: dict[str, Any], place: str) -> Iterator[str]:
    if "$ref" in field:
        field = schema["$defs"][field["$ref"].rpartition("/")[2]]
    for inner in field.get("anyOf", []):
        yield from _answered(inner, schema, place)
    if "items" in field:
        yield from _answered(field["items"], schema, f"{place}[]")
    for name, inner in field.get("properties", {}).items():
        yield f"{place}.{name}: {_type(inner, schema, named=False)}"
        yield from _answered(inner, schema, f"{place}.{name}")


def _columns() -> Iterator[str]:
    return (f"column {relation}.{name}: {kind}" for relation, name, kind in readable_columns())


def _settings() -> Iterator[str]:
    return (f"setting {PREFIX}{name.upper()}" for name in Settings.model_fields)


def _migrations() -> Iterator[str]:
    """A database that has applied one never reads it again, so it cannot be edited."""
    for path in MIGRATIONS.glob("*.sql"):
        yield f"migration {path.stem} {hashlib.sha256(path.read_text(encoding='utf-8').encode()).hexdigest()[:16]}"
