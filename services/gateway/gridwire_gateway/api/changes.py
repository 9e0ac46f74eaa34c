"""The change feed, as pages or as server-sent events."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse

from gridwire_gateway.context import gateway_of
from gridwire_gateway.feed import TOPICS
from gridwire_gateway.ignored import as_header, unused_parameters
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.problems import documented
from gridwire_gateway.responses import tagged
from gridwire_gateway.views import Changes

router = APIRouter(tags=["changes"])

STREAM = "text/event-stream"
_CURSOR = "^([0-9]{1,18}|now)?$"


def wants_stream(request: Request) -> bool:
    return STREAM in request.headers.get("accept", "")


@router.get("/changes", response_model=Changes, responses={200: {"content": {STREAM: {}}}, **documented(410)})
async def list_changes(
    request: Request,
    cursor: Annotated[str, Query(pattern=_CURSOR, description="Default: the oldest kept. `now` skips the past.")] = "",
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 100,
    live: Annotated[bool, Query(description="Include live games.")] = False,
    topic: Annotated[
        list[Literal["games", "live", "corrections", "injuries", "verdicts"]] | None,
        Query(description="Only these topics."),
    ] = None,
    last_event_id: Annotated[str, Header(pattern=_CURSOR, description="Wins over `cursor`.")] = "",
) -> Response:
    """The public topics' events, in order. With `Accept: text/event-stream` they keep coming."""
    feed, cursor = gateway_of(request).feed, last_event_id or cursor
    topics = {*(topic or set(TOPICS) - {"live"}), *(["live"] if live else [])}
    after = int(cursor) if cursor.isdecimal() else None
    warnings = unused_parameters(request)
    if wants_stream(request):
        if "limit" in request.query_params:
            warnings.append("'limit' does not apply to a stream, and was ignored.")
        start = await feed.start(after, skip_past=cursor == "now")
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", **as_header(warnings)}
        return StreamingResponse(feed.stream(start, topics), headers=headers, media_type=STREAM)
    batch = await feed.read(after, topics, 0 if cursor == "now" else limit)
    position = str(batch.position)
    ending = json.dumps({"next": position if batch.more else None, "cursor": position, "warnings": warnings})
    body = f'{{"items": [{",".join(entry.json for entry in batch.entries)}], {ending[1:]}'
    return tagged(request, body.encode(), headers={"Vary": "Accept", **as_header(warnings)})
