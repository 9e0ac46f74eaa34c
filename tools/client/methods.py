"""A route of the gateway as a method of the client."""

import re
from dataclasses import dataclass, field

from tools.client.shapes import Answers, Requests, Schema
from tools.client.source import Unsupported, docstring, identifier

_ROTATION = ("POST", "/v1/account/key")
# The client pages by itself, and reads JSON alone.
_PAGING = ("limit", "cursor", "format")
_RESERVED = ("self", "call", "given", "segment")


@dataclass(frozen=True)
class Argument:
    key: str
    """The gateway's name for it."""
    annotation: str
    default: str | None = None
    """None where it is required."""
    meaning: str = ""

    @property
    def name(self) -> str:
        return identifier(self.key, _RESERVED)

    @property
    def declaration(self) -> str:
        return f"{self.name}: {self.annotation}" + (f" = {self.default}" if self.default else "")

    @property
    def entry(self) -> str:
        """A flag that is off is not sent, as no other default is."""
        return f"{self.key!r}: {self.name}" + (" or None" if self.default == "False" else "")


_LIMIT = Argument("limit", "int | None", "None", "The most rows to fetch. Default: all of them.")
_CURSOR = Argument("cursor", "str | None", "None", "The `next` of rows that `limit` cut short.")


@dataclass
class Method:
    name: str
    verb: str
    path: str
    summary: str
    returns: str = "None"
    paged_model: str | None = None
    in_path: list[Argument] = field(default_factory=list)
    in_query: list[Argument] = field(default_factory=list)
    whole_body: Argument | None = None
    body_fields: list[Argument] | None = None

    def source(self, is_async: bool) -> str:
        arguments = self.arguments()
        required = [one.declaration for one in arguments if one.default is None]
        optional = [one.declaration for one in arguments if one.default is not None]
        signature = ", ".join(["self", *required, *(["*", *optional] if optional else [])])
        meanings = {one.name: one.meaning for one in arguments if one.meaning}
        lines = [
            f"    {'async ' if is_async else ''}def {self.name}({signature}) -> {self.returns}:",
            *docstring(self.summary or f"{self.verb} {self.path}", 2, meanings),
            f"        call = Call({', '.join(self._call_arguments())})",
            f"        {self._sending('await ' if is_async else '')}",
        ]
        return "\n".join(lines)

    def arguments(self) -> list[Argument]:
        body = [self.whole_body] if self.whole_body else self.body_fields or []
        return [*self.in_path, *body, *self.in_query, *([_LIMIT, _CURSOR] if self.paged_model else [])]

    def _call_arguments(self) -> list[str]:
        path = self.path.format_map({one.key: f"{{segment({one.name})}}" for one in self.in_path})
        parts = [repr(self.verb), f"f{path!r}" if self.in_path else repr(path)]
        if self.in_query:
            parts.append(_dictionary(self.in_query))
        if self.whole_body:
            parts.append(f"body={self.whole_body.name}")
        elif self.body_fields is not None:
            parts.append(f"body=given({_dictionary(self.body_fields)})")
        if self.paged_model and self.verb != "GET":
            # A request that is sent again for each page cannot be one that changes anything.
            parts.append("only_reads=True")
        if (self.verb, self.path) == _ROTATION:
            parts.append("replaces_key=True")
        return parts

    def _sending(self, wait: str) -> str:
        if self.paged_model:
            return f"return {wait}self._rows(call, {self.paged_model}, limit, cursor)"
        if self.returns == "None":
            return f"{wait}self._body(call)"
        return f"return {wait}self._one(call, {self.returns})"


def method_of(verb: str, path: str, operation: Schema, answers: Answers, requests: Requests) -> Method:
    name = identifier(re.sub("^(get|list)_", "", operation["operationId"]))
    method = Method(name, verb, path, operation.get("description", ""))
    _describe_answer(method, operation, answers)
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "path":
            method.in_path.append(_argument(parameter["name"], parameter["schema"], True, requests))
        elif parameter["in"] == "query" and not (method.paged_model and parameter["name"] in _PAGING):
            method.in_query.append(_query_argument(parameter, requests))
        elif parameter.get("required") and parameter["name"].lower() != "authorization":
            raise Unsupported(f"{verb} {path} requires the {parameter['in']} {parameter['name']}.")
    if "requestBody" in operation:
        _describe_body(method, operation["requestBody"], requests)
    names = [one.name for one in method.arguments()]
    if len(set(names)) < len(names):
        raise Unsupported(f"{verb} {path} has two arguments of one name, among {', '.join(names)}.")
    return method


def answer_schema(operation: Schema) -> Schema:
    """Empty where a success has no body, or none that is declared."""
    successes = [answer for status, answer in sorted(operation["responses"].items()) if status.startswith("2")]
    schema: Schema = successes[0].get("content", {}).get("application/json", {}).get("schema", {})
    return schema


def _describe_answer(method: Method, operation: Schema, answers: Answers) -> None:
    schema = answers.resolved(answer_schema(operation))
    fields = schema.get("properties", {})
    if (method.verb, method.path) == _ROTATION and "key" not in fields:
        raise Unsupported(f"The client takes its new key from `key`, which {method.path} does not answer with.")
    takes_cursor = any(parameter["name"] == "cursor" for parameter in operation.get("parameters", []))
    if takes_cursor and {"items", "next"} <= fields.keys():
        method.paged_model = answers.annotation(fields["items"]["items"])
        method.returns = f"Rows[{method.paged_model}]"
    elif schema.keys() - {"title"}:
        if len(answers.choices(schema)) > 1:
            raise Unsupported(f"{method.verb} {method.path} answers with one of several shapes.")
        method.returns = answers.annotation(schema)


def _describe_body(method: Method, body: Schema, requests: Requests) -> None:
    """A list's body is a document, such as a league's rules. Any other body's fields become arguments."""
    if "application/json" not in body["content"]:
        raise Unsupported(f"{method.verb} {method.path} takes a body that is not JSON.")
    schema = requests.resolved(body["content"]["application/json"]["schema"])
    if "properties" in schema and not method.paged_model:
        required = schema.get("required", [])
        method.body_fields = [_argument(k, one, k in required, requests) for k, one in schema["properties"].items()]
    else:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", schema["title"]).lower() if "properties" in schema else "body"
        method.whole_body = _argument(name, schema, body.get("required", False), requests)


def _query_argument(parameter: Schema, requests: Requests) -> Argument:
    schema = {"description": parameter.get("description", ""), **parameter["schema"]}
    members = []
    for member in schema.get("anyOf", [schema]):
        if member.get("type") == "array":
            # One value needs no list around it.
            members += [member["items"], member]
        elif member.get("type") == "string" and "enum" in schema:
            members.append(member | {"enum": schema["enum"]})
        else:
            members.append(member)
    schema = {key: value for key, value in schema.items() if key != "$ref"} | {"anyOf": members}
    return _argument(parameter["name"], schema, parameter.get("required", False), requests)


def _argument(key: str, schema: Schema, required: bool, requests: Requests) -> Argument:
    choices, meaning, default = requests.choices(schema), schema.get("description", ""), schema.get("default")
    if required:
        return Argument(key, " | ".join(choices), None, meaning)
    if choices == ["bool"] and default is False:
        return Argument(key, "bool", "False", meaning)
    if default not in (None, "", []):
        meaning = f"{meaning} Default: `{default}`.".strip()
    return Argument(key, " | ".join(dict.fromkeys([*choices, "None"])), "None", meaning)


def _dictionary(arguments: list[Argument]) -> str:
    return "{" + ", ".join(one.entry for one in arguments) + "}"
