"""The change feed, as pages or as server-sent events."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse

from gridwire_gateway.codes import game_ids, team_codes
from gridwire_gateway.context import gateway_of
from gridwire_gateway.feed import Feed, Wanted
from gridwire_gateway.ignored import Filters, as_header, unknown_values, unused_parameters
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.parameters import NO_SUCH_GAME, AskedPlayer, Team
from gridwire_gateway.problems import documented
from gridwire_gateway.responses import tagged
from gridwire_gateway.views import Changes
from gridwire_schemas.base import NFL
from gridwire_schemas.topics import CHANGE_FEED, LIVE, LIVE_MOMENTS, MOMENTS

router = APIRouter(tags=["changes"])

STREAM = "text/event-stream"
_CURSOR = "^([0-9]{1,18}|now)?$"
# The first release's readers would not know another topic's events.
_USUAL_TOPICS = ("games", "corrections", "injuries", "verdicts")
DOCUMENTED: dict[str, Any] = {
    "response_model": Changes,
    "responses": {200: {"content": {STREAM: {}}}, **documented(410)},
}

Cursor = Annotated[str, Query(pattern=_CURSOR, description="Default: the oldest kept. `now` skips the past.")]
Limit = Annotated[int, Query(ge=1, le=MOST_ITEMS)]
Live = Annotated[bool, Query(description="Include live games, and with `moments` the live ones.")]
Topics = Annotated[
    list[Literal["games", "live", "corrections", "injuries", "verdicts", "moments"]] | None,
    Query(description="Only these topics. `moments` is given only when it is asked for."),
]
AskedGame = Annotated[str | None, Query(max_length=40, description="Only this game's.")]
LastEventId = Annotated[str, Header(pattern=_CURSOR, description="Wins over `cursor`.")]


def wants_stream(request: Request) -> bool:
    return STREAM in request.headers.get("accept", "")


def topics_of(league: str, asked: Sequence[str] | None, live: bool) -> set[str]:
    roles = set(asked or _USUAL_TOPICS)
    if live and roles - {MOMENTS.name}:
        roles.add(LIVE.name)
    if live and MOMENTS.name in roles:
        roles.add(LIVE_MOMENTS.name)
    return {topic.name for topic in CHANGE_FEED if topic.league == league and topic.role in roles}


@router.get("/changes", **DOCUMENTED)
async def list_changes(
    request: Request,
    cursor: Cursor = "",
    limit: Limit = 100,
    live: Live = False,
    topic: Topics = None,
    team: Team = None,
    game_id: AskedGame = None,
    player_id: AskedPlayer = None,
    last_event_id: LastEventId = "",
) -> Response:
    """The public topics' events, in order. With `Accept: text/event-stream` they keep coming."""
    games = None if game_id is None else game_ids(game_id)
    wanted = Wanted(topics_of(NFL, topic, live), team_codes(team), games, [player_id] if player_id else None)
    warnings = unused_parameters(request)
    if team or player_id:
        warnings += await unknown_values(gateway_of(request).database, Filters(team=team, player_id=player_id))
    if games == []:
        warnings.append(NO_SUCH_GAME)
    return await answer_changes(request, gateway_of(request).feed, wanted, last_event_id or cursor, limit, warnings)


async def answer_changes(
    request: Request, feed: Feed, wanted: Wanted, cursor: str, limit: int, warnings: list[str]
) -> Response:
    after = int(cursor) if cursor.isdecimal() else None
    if wants_stream(request):
        if "limit" in request.query_params:
            warnings.append("'limit' does not apply to a stream, and was ignored.")
        start = await feed.start(after, skip_past=cursor == "now")
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", **as_header(warnings)}
        return StreamingResponse(feed.stream(start, wanted), headers=headers, media_type=STREAM)
    batch = await feed.read(after, wanted, 0 if cursor == "now" else limit)
    position = str(batch.position)
    ending = json.dumps({"next": position if batch.more else None, "cursor": position, "warnings": warnings})
    body = f'{{"items": [{",".join(entry.json for entry in batch.entries)}], {ending[1:]}'
    return tagged(request, body.encode(), headers={"Vary": "Accept", **as_header(warnings)})
