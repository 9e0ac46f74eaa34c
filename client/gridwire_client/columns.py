"""A model's columns. They follow from its declaration and never from the values, which keeps them stable."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_json

_SCALARS = (bool, int, float, str, date, datetime)


@dataclass(frozen=True)
class Scalar:
    holds: type

    def cell(self, value: Any) -> Any:
        return value


@dataclass(frozen=True)
class Json:
    """A value that has no one type, as JSON text."""

    def cell(self, value: Any) -> str | None:
        return None if value is None else to_json(value).decode()


@dataclass(frozen=True)
class Items:
    item: "Kind"

    def cell(self, value: list[Any] | None) -> list[Any] | None:
        return None if value is None else [self.item.cell(one) for one in value]


@dataclass(frozen=True)
class Pairs:
    """A mapping, as a list of keys and values. A column for each key would come and go with the data."""

    value: "Kind"

    def cell(self, value: Mapping[str, Any] | None) -> list[dict[str, Any]] | None:
        return None if value is None else [{"key": key, "value": self.value.cell(one)} for key, one in value.items()]


@dataclass(frozen=True)
class Record:
    """An object inside a list."""

    columns: tuple["Column", ...]

    def cell(self, value: BaseModel | None) -> dict[str, Any] | None:
        return None if value is None else {column.name: column.cell(value) for column in self.columns}


Kind = Scalar | Json | Items | Pairs | Record


@dataclass(frozen=True)
class Column:
    name: str
    attributes: tuple[str, ...]
    """The way from a row to its value."""
    kind: Kind

    def cell(self, row: BaseModel) -> Any:
        value: Any = row
        for attribute in self.attributes:
            value = getattr(value, attribute)
            if value is None:
                return None
        return self.kind.cell(value)


@cache
def columns_of(model: type[BaseModel]) -> tuple[Column, ...]:
    """An object's fields are named after it, as in `home_score`, or `home.score` if that name is taken."""
    taken = {field.alias or attribute for attribute, field in model.model_fields.items()}
    columns = []
    for column in _flattened(model):
        if len(column.attributes) > 1 and column.name in taken:
            column = replace(column, name=".".join(column.attributes))
        taken.add(column.name)
        columns.append(column)
    return tuple(columns)


def _flattened(model: type[BaseModel]) -> Iterator[Column]:
    for attribute, field in model.model_fields.items():
        name, kind = field.alias or attribute, _kind_of(field.annotation)
        if isinstance(kind, Record):
            for inner in kind.columns:
                yield Column(f"{name}_{inner.name}", (attribute, *inner.attributes), inner.kind)
        else:
            yield Column(name, (attribute,), kind)


def _kind_of(annotation: Any) -> Kind:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        choices = [choice for choice in arguments if choice is not NoneType]
        return _kind_of(choices[0]) if len(choices) == 1 else Json()
    if origin is dict:
        return Pairs(_kind_of(arguments[1]))
    if isinstance(origin, type) and issubclass(origin, list):
        return Items(_kind_of(arguments[0]))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Record(columns_of(annotation))
    return Scalar(annotation) if annotation in _SCALARS else Json()
