"""Lists: a page at a time, as JSON or CSV."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_json

from gridwire_gateway.context import gateway_of
from gridwire_gateway.ignored import Filters, as_header, not_yet, unknown_values, unused_parameters
from gridwire_gateway.problems import bad_parameter, documented
from gridwire_gateway.responses import JSON, tagged
from gridwire_gateway.spreadsheet import csv_lines
from gridwire_gateway.views import Warnings

M = TypeVar("M", bound=BaseModel)
K = TypeVar("K")

MOST_ITEMS = 1000
# What a cursor may hold, so that a made-up one never reaches the database.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Whole = Annotated[int, Field(ge=0, lt=2**31)]

TEXT_KEY: TypeAdapter[str] = TypeAdapter(Text)
WHOLE_KEY: TypeAdapter[int] = TypeAdapter(Whole)
PAIR_KEY: TypeAdapter[tuple[str, str]] = TypeAdapter(tuple[Text, Text])
RANKED_KEY: TypeAdapter[tuple[int, str]] = TypeAdapter(tuple[Whole, Text])


class Page(BaseModel, Generic[M]):
    items: list[M]
    next: str | None = Field(description="Pass it as `cursor` for the next page. Null on the last.")
    warnings: Warnings


def listing(model: type[BaseModel], *statuses: int) -> dict[str, Any]:
    """The arguments that document a list route."""
    csv = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
    return {"response_model": Page[model], "responses": {**csv, **documented(*statuses)}}  # type: ignore[valid-type]


@dataclass(frozen=True)
class Paging:
    request: Request
    limit: int
    cursor: str | None
    csv: bool
    warnings: list[str]

    @property
    def most(self) -> int:
        """One more than is shown, which tells whether there is a next page."""
        return self.limit + 1

    def after(self, shape: TypeAdapter[K], start: K) -> K:
        try:
            return shape.validate_json(base64.urlsafe_b64decode(self.cursor + "==")) if self.cursor else start
        except ValueError:
            raise bad_parameter("cursor", "It is not a cursor of this list") from None

    async def answer(
        self, model: type[M], found: Sequence[M], key: Callable[[M], object], asked: Filters | None = None
    ) -> Response:
        gateway, warnings = gateway_of(self.request), [*self.warnings, *not_yet(asked.known_at if asked else None)]
        # A list with something in it has shown that every filter names something.
        if asked and not found:
            warnings += await unknown_values(gateway.database, asked)
        if asked and asked.known_at and not found and not self.cursor:
            warnings.append(f"Nothing that was asked for had been recorded by {asked.known_at.isoformat()}.")
        items, cursor, headers = found[: self.limit], None, {"Vary": "Accept", **as_header(warnings)}
        if len(found) > self.limit:
            cursor = base64.urlsafe_b64encode(to_json(key(items[-1]))).decode().rstrip("=")
            headers["Link"] = f'<?{self.request.url.include_query_params(cursor=cursor).query}>; rel="next"'
        if self.csv:
            lines = [line async for line in gateway.priority.paced(csv_lines(model, items))]
            return tagged(self.request, "".join(lines).encode(), "text/csv", headers)
        texts = [to_json(item) async for item in gateway.priority.paced(items)]
        body = b'{"items":[%b],"next":%b,"warnings":%b}' % (b",".join(texts), to_json(cursor), to_json(warnings))
        return tagged(self.request, body, JSON, headers)


async def _paging(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 100,
    cursor: Annotated[str | None, Query(max_length=400, description="The previous page's `next`.")] = None,
    shape: Annotated[
        Literal["json", "csv"] | None, Query(alias="format", description="CSV gives its next page in a `Link` header.")
    ] = None,
) -> Paging:
    csv = shape == "csv" if shape else request.headers.get("accept", "").startswith("text/csv")
    return Paging(request, limit, cursor, csv, unused_parameters(request))


Paged = Annotated[Paging, Depends(_paging)]
