"""The API's reference, from its OpenAPI document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response

from gridwire_gateway.markup import render

router = APIRouter()

Json = Mapping[str, Any]


class Kind(NamedTuple):
    """One of the types that a value may have."""

    words: str
    model: str | None = None
    """It follows the words, and has an entry of its own."""


@dataclass(frozen=True)
class Field:
    name: str
    kinds: list[Kind]
    description: str
    default: object = None
    is_required: bool = False


@dataclass(frozen=True)
class Operation:
    anchor: str
    method: str
    path: str
    description: str
    parameters: list[Field]
    takes: list[Kind]
    gives: list[Kind]
    statuses: list[str]


@router.get("/docs")
async def reference_page(request: Request) -> Response:
    document = request.app.openapi()
    sections: dict[str, list[Operation]] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            sections.setdefault(operation.get("tags", ["other"])[0], []).append(_operation(method, path, operation))
    models = {
        name: (schema.get("description", ""), _fields(schema), [] if "properties" in schema else _kinds(schema))
        for name, schema in sorted(document["components"]["schemas"].items())
    }
    return await render(request, "reference.html", about=document["info"], sections=sections, models=models)


def _operation(method: str, path: str, operation: Json) -> Operation:
    answers = operation["responses"]
    return Operation(
        anchor=operation["operationId"],
        method=method.upper(),
        path=path,
        description=operation.get("description", ""),
        parameters=[_parameter(parameter) for parameter in operation.get("parameters", [])],
        takes=_body(operation.get("requestBody", {})),
        gives=[kind for status, answer in answers.items() if status.startswith("2") for kind in _body(answer)],
        statuses=sorted(answers),
    )


def _parameter(parameter: Json) -> Field:
    schema, name = parameter["schema"], parameter["name"]
    description = parameter.get("description", "")
    if parameter["in"] == "header":
        description = f"A header. {description}"
    # A parameter that may be null is simply left out.
    kinds = [kind for kind in _kinds(schema) if kind.words != "null"]
    return Field(name, kinds, description, schema.get("default"), parameter.get("required", False))


def _body(message: Json) -> list[Kind]:
    kinds = []
    for media_type, content in message.get("content", {}).items():
        kinds += (
            _kinds(content["schema"]) if media_type.endswith("json") and "schema" in content else [Kind(media_type)]
        )
    return kinds


def _fields(schema: Json) -> list[Field]:
    return [Field(name, _kinds(one), one.get("description", "")) for name, one in schema.get("properties", {}).items()]


def _kinds(schema: Json) -> list[Kind]:
    return list(_each_kind(schema))


def _each_kind(schema: Json) -> Iterator[Kind]:
    if "$ref" in schema:
        yield Kind("", schema["$ref"].rpartition("/")[2])
    elif "enum" in schema or "const" in schema:
        yield from (Kind(f"`{value}`") for value in schema.get("enum", [schema.get("const")]))
    elif "anyOf" in schema:
        for member in schema["anyOf"]:
            yield from _each_kind(member)
    elif schema.get("type") == "array":
        first, *others = _kinds(schema.get("items", {}))
        yield from (Kind(f"list of {first.words}", first.model), *others)
    elif isinstance(values := schema.get("additionalProperties"), dict):
        first, *others = _kinds(values)
        yield from (Kind(f"map to {first.words}", first.model), *others)
    else:
        yield Kind(schema.get("format") or schema.get("type", "anything"))
