"""Serving a relation's rows as its declaration describes them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from fastapi import Response
from pydantic import create_model

from gridwire_core.db.queries import load_queries
from gridwire_core.relations import Holds
from gridwire_gateway.context import gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import TEXT_KEY, Paging
from gridwire_schemas.base import Instant, Model

SQL = load_queries(__file__)

_TYPES: dict[Holds, Any] = {
    **dict.fromkeys(Holds, str),
    **dict.fromkeys((Holds.SMALL, Holds.WHOLE), int),
    Holds.FIGURE: float,
    Holds.FLAG: bool,
    Holds.DAY: date,
    Holds.INSTANT: Instant,
}


def model_of(name: str, description: str, *columns: Mapping[str, Holds]) -> type[Model]:
    fields: dict[str, Any] = {
        column: (_TYPES[holds] | None, None) for some in columns for column, holds in some.items()
    }
    return create_model(name, __base__=Model, __doc__=description, **fields)


async def page_of(
    page: Paging, model: type[Model], rows: str, *values: object, asked: Filters | None = None, if_none: str
) -> Response:
    """`rows` gives each row a `place`, a text that is unique and orders it. Its own parameters begin with $3."""
    gateway = gateway_of(page.request)
    async with gateway.database.read() as connection:
        found = await connection.fetch(SQL["page"].format(rows=rows), page.after(TEXT_KEY, ""), page.most, *values)
    items = [model.model_validate_json(text) async for _, text in gateway.priority.paced(found)]
    if not (items or page.cursor):
        page.warnings.append(if_none)
    # A page that has a next one ends at its limit.
    return await page.answer(model, items, lambda _last: found[page.limit - 1]["place"], asked)
