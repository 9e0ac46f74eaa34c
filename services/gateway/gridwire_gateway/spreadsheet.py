"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from types import UnionType
from typing import Any, get_args

from pydantic import BaseModel

from gridwire_core.formulas import as_text


def csv_lines(model: type[BaseModel], items: Sequence[BaseModel]) -> Iterator[str]:
    """The columns come from the model, so every page has the same ones."""
    columns = list(_columns(model))
    yield _line("_".join(path) for path in columns)
    for item in items:
        values = item.model_dump(mode="json")
        yield _line(_cell(values, path) for path in columns)


def _line(cells: Iterable[Any]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()


def _columns(model: type[BaseModel]) -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        kind = get_args(field.annotation)[0] if isinstance(field.annotation, UnionType) else field.annotation
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from ((name, *path) for path in _columns(kind))
        else:
            yield (name,)


def _cell(value: Any, path: tuple[str, ...]) -> Any:
    for step in path:
        value = None if value is None else value[step]
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return as_text(value) if isinstance(value, str) else value
