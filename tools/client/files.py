"""The client's generated modules, by their paths."""

import builtins
from collections import Counter
from collections.abc import Mapping

from pydantic import BaseModel

from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.paths import is_feed
from gridwire_schemas.any_league import SUMMARIES
from gridwire_schemas.topics import CHANGE_FEED
from tools.client.methods import Method, answer_schema, method_of
from tools.client.shapes import Answers, Requests, Schema
from tools.client.source import Unsupported, module

PACKAGE = "client/gridwire_client"

# The feed's method is written by hand.
_FEED = "/v1/changes"
_HAND_WRITTEN = ("aclose", "changes", "close", "latest_cursor")
_PRIVATE_ROUTES = "/v1/account"
# Events whose own name is that of one of the gateway's answers.
_EVENT_NAMES = {"TeamInjuries": "TeamInjuriesEvent"}

_MODELS = """
import datetime as dt
from typing import Any, TypeAlias

from pydantic import Field

from gridwire_client.base import Model
from gridwire_client.rows import Rows

MOST_ITEMS = {most_items}
\"""The largest page that the gateway gives.\"""

{classes}

EventData: TypeAlias = {event_union}

EVENTS: dict[str, type[EventData]] = {{{events},}}
\"""The model of a change's `data`, by its `type`.\"""
"""

_BODIES = """
import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

{classes}
"""

_EXEMPTION = """\
# Arguments have the gateway's names, even where Python has a builtin of that name.
# ruff: noqa: A002
"""

_ROUTES = """
{exemption}
import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from gridwire_client import bodies
from gridwire_client.base import T
from gridwire_client.calls import Call, given, segment
from gridwire_client.rows import M, Rows
{imports}

class {name}(ABC):
    @abstractmethod
    {define} _one(self, call: Call, shape: type[T]) -> T: ...

    @abstractmethod
    {define} _body(self, call: Call) -> bytes: ...

    @abstractmethod
    {define} _rows(self, call: Call, model: type[M], limit: int | None, cursor: str | None) -> Rows[M]: ...

{methods}
"""


def feed_events() -> dict[str, type[BaseModel]]:
    """What the feed gives as each type's data. The OpenAPI document has only `object` for it."""
    return {kind.TYPE: SUMMARIES.get(kind, kind) for topic in CHANGE_FEED for kind in topic.events}


def client_files(document: Schema, events: Mapping[str, type[BaseModel]]) -> dict[str, str]:
    definitions = document["components"]["schemas"]
    answers, requests = Answers(definitions), Requests(definitions)
    methods = _methods(document, answers, requests)
    answers.annotation(_envelope(document, answers))
    event_models = {name: _event_model(model, answers) for name, model in events.items()}
    models = _MODELS.format(
        most_items=MOST_ITEMS,
        classes="\n\n".join(answers.classes.values()),
        event_union=" | ".join(dict.fromkeys(event_models.values())),
        events=", ".join(f"{name!r}: {model}" for name, model in event_models.items()),
    )
    imports = [f"from gridwire_client.models import {name}" for name in answers.classes]
    # Annotations say `bodies.Rules`, since a model may have the same name. The module itself must not.
    bodies = _BODIES.format(classes="\n\n".join(requests.classes.values()).replace(Requests.PREFIX, ""))
    modules = {
        "models": ("What the gateway answers with.", models),
        "bodies": ("What the gateway takes as JSON.", bodies),
        "routes": ("A method for each route.", _routes(methods, imports, is_async=False)),
        "async_routes": ("A coroutine for each route.", _routes(methods, imports, is_async=True)),
    }
    return {f"{PACKAGE}/{name}.py": module(f"{PACKAGE}/{name}.py", *parts) for name, parts in modules.items()}


def _methods(document: Schema, answers: Answers, requests: Requests) -> list[Method]:
    operations = [
        (verb.upper(), path, operation)
        for path, by_verb in document["paths"].items()
        for verb, operation in by_verb.items()
        if not is_feed(path)
    ]
    for _verb, path, operation in operations:
        if path.startswith(_PRIVATE_ROUTES):
            answers.hide_secrets(answer_schema(operation))
    methods = [method_of(verb, path, operation, answers, requests) for verb, path, operation in operations]
    names = Counter([*_HAND_WRITTEN, *(method.name for method in methods)])
    if repeated := [name for name, times in names.items() if times > 1]:
        raise Unsupported(f"Two methods would be called {repeated[0]}. Rename a route's function.")
    return methods


def _envelope(document: Schema, answers: Answers) -> Schema:
    page = answers.resolved(answer_schema(document["paths"][_FEED]["get"]))
    change = answers.resolved(page["properties"]["items"]["items"])
    fields = {key: field for key, field in change["properties"].items() if key != "data"}
    return change | {"title": "Envelope", "description": "What a change has beside its data.", "properties": fields}


def _event_model(model: type[BaseModel], answers: Answers) -> str:
    schema = model.model_json_schema(mode="serialization")
    answers.definitions = schema.get("$defs", {})
    return answers.annotation(schema | {"title": _EVENT_NAMES.get(schema["title"], schema["title"])})


def _routes(methods: list[Method], imports: list[str], is_async: bool) -> str:
    shadows = any(argument.name in vars(builtins) for method in methods for argument in method.arguments())
    return _ROUTES.format(
        exemption=_EXEMPTION if shadows else "",
        name="AsyncRoutes" if is_async else "Routes",
        define="async def" if is_async else "def",
        imports="\n".join(imports),
        methods="\n\n".join(method.source(is_async) for method in methods),
    )
