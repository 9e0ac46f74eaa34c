"""JSON Schemas as Python types: models for what the gateway gives, and typed dicts for what it takes."""

import re
from abc import ABC, abstractmethod
from typing import Any

from pydantic import BaseModel

from tools.client.source import Unsupported, docstring, identifier

Schema = dict[str, Any]

# The gateway's names, where they would puzzle a reader or clash with one of the client's own.
_RENAMED = {
    "GameView": "Game",
    "PlayerView": "Player",
    "Change": "FieldChange",
    "NbaGameView": "NbaGame",
    "MlbGameView": "MlbGame",
}
_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_FORMATS = {"date": "dt.date", "date-time": "dt.datetime"}
_RESERVED = {*dir(BaseModel), *_SCALARS.values(), "dict", "dt", "list"}
_SECRETS = ("key", "secret", "url")
_MOST_CHOICES = 16


class Shapes(ABC):
    """Gives each schema its annotation, and gathers the classes that those name, each after the ones it uses."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.classes: dict[str, str] = {}

    def resolved(self, schema: Schema) -> Schema:
        if "$ref" not in schema:
            return schema
        return self.definitions[schema["$ref"].rpartition("/")[2]]

    def annotation(self, schema: Schema) -> str:
        return " | ".join(self.choices(schema))

    def choices(self, schema: Schema) -> list[str]:
        """The members of the schema's union, with None last."""
        schema = self.resolved(schema)
        if members := schema.get("anyOf") or schema.get("oneOf"):
            found = [choice for member in members for choice in self.choices(member)]
        elif "properties" in schema:
            found = [self._declared(schema)]
        elif schema.get("type") == "array":
            found = [self._array(schema.get("items", {}))]
        elif schema.get("type") == "object":
            found = [self._mapping(_values_of(schema))]
        else:
            found = self._scalar(schema)
        return sorted(dict.fromkeys(found), key=lambda choice: choice == "None")

    def _declared(self, schema: Schema) -> str:
        name = _RENAMED.get(schema["title"]) or re.sub(r"\W|^_", "", schema["title"])
        source = "\n".join(self._class(name, schema))
        if self.classes.setdefault(name, source) != source:
            raise Unsupported(f"Two different models are called {name}. Rename one of them.")
        return name

    @abstractmethod
    def _class(self, name: str, schema: Schema) -> list[str]: ...

    @abstractmethod
    def _array(self, item: Schema) -> str: ...

    @abstractmethod
    def _mapping(self, value: Schema) -> str: ...

    @abstractmethod
    def _scalar(self, schema: Schema) -> list[str]: ...


class Answers(Shapes):
    """No bound, pattern or enumeration is enforced, so that a newer gateway's answers still fit."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        super().__init__(definitions)
        self._secretive: set[str] = set()

    def hide_secrets(self, schema: Schema) -> None:
        """Keep keys, secrets and URLs out of the reprs of this schema's models."""
        schema = self.resolved(schema)
        if "properties" in schema:
            self._secretive.add(schema["title"])
        inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", []), schema.get("items")]
        for one in filter(None, inner):
            self.hide_secrets(one)

    def _class(self, name: str, schema: Schema) -> list[str]:
        lines = [f"class {name}(Model):", *docstring(schema.get("description", ""), 1), ""]
        for key, field in schema["properties"].items():
            hidden = schema["title"] in self._secretive and key.endswith(_SECRETS)
            lines.append(f"    {self._field(key, field, key in schema.get('required', []), hidden)}")
            lines += docstring(self._meaning(field), 1)
        return lines if schema["properties"] else [*lines, "    pass"]

    def _field(self, key: str, field: Schema, required: bool, hidden: bool) -> str:
        attribute, choices = identifier(key, _RESERVED), self.choices(field)
        options = {}
        if isinstance(field.get("default"), bool | int | float | str) and not choices[0].startswith("dt."):
            options["default"] = repr(field["default"])
        elif "None" in choices or not required:
            options["default"] = "None"
            choices = list(dict.fromkeys([*choices, "None"]))
        if attribute != key:
            options["alias"] = repr(key)
        if hidden:
            options["repr"] = "False"
        declared = f"{attribute}: {' | '.join(choices)}"
        if options.keys() - {"default"}:
            return f"{declared} = Field({', '.join(f'{name}={value}' for name, value in options.items())})"
        return f"{declared} = {options['default']}" if options else declared

    def _meaning(self, field: Schema) -> str:
        known = [value for member in field.get("anyOf", [field]) for value in self.resolved(member).get("enum", [])]
        listed = f"Such as {', '.join(f'`{value}`' for value in known)}." if 1 < len(known) <= _MOST_CHOICES else ""
        return f"{field.get('description', '')} {listed}"

    def _array(self, item: Schema) -> str:
        container = "Rows" if "properties" in self.resolved(item) else "list"
        return f"{container}[{self.annotation(item)}]"

    def _mapping(self, value: Schema) -> str:
        return f"dict[str, {self.annotation(value)}]"

    def _scalar(self, schema: Schema) -> list[str]:
        return [_FORMATS.get(schema.get("format", "")) or _SCALARS.get(schema.get("type", ""), "Any")]


class Requests(Shapes):
    """Types for a checker alone. The gateway does the validating, and names what it refuses."""

    PREFIX = "bodies."

    def _declared(self, schema: Schema) -> str:
        return self.PREFIX + super()._declared(schema)

    def _class(self, name: str, schema: Schema) -> list[str]:
        lines = [f"class {name}(TypedDict):", *docstring(schema.get("description", ""), 1), ""]
        for key, field in schema["properties"].items():
            if identifier(key) != key:
                raise Unsupported(f"{name} has a field called {key!r}, which a typed dict cannot have.")
            annotation = self.annotation(field)
            required = key in schema.get("required", [])
            lines.append(f"    {key}: {annotation if required else f'NotRequired[{annotation}]'}")
            lines += docstring(field.get("description", ""), 1)
        return lines if schema["properties"] else [*lines, "    pass"]

    def _array(self, item: Schema) -> str:
        return f"Sequence[{self.annotation(item)}]"

    def _mapping(self, value: Schema) -> str:
        return f"Mapping[str, {self.annotation(value)}]"

    def _scalar(self, schema: Schema) -> list[str]:
        values = [schema["const"]] if "const" in schema else schema.get("enum", [])
        if 0 < len(values) <= _MOST_CHOICES:
            return [f"Literal[{', '.join(map(repr, values))}]"]
        if schema.get("format") in _FORMATS:
            # The gateway also reads text, such as `today`.
            return [_FORMATS[schema["format"]], "str"]
        return [_SCALARS.get(schema.get("type", ""), "Any")]


def _values_of(mapping: Schema) -> Schema:
    for values in (mapping.get("additionalProperties"), *mapping.get("patternProperties", {}).values()):
        if isinstance(values, dict):
            return values
    return {}
