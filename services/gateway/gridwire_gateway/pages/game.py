"""A game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from gridwire_core.db.queries import load_queries
from gridwire_gateway.api.games import corrections_of, lines_of
from gridwire_gateway.api.injuries import injuries_of
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.live import read_with_live
from gridwire_gateway.markup import render
from gridwire_gateway.pages import geometry
from gridwire_gateway.pages.columns import CATEGORIES, Category, Line
from gridwire_gateway.pages.comparison import compared
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import check_in_words, stalled_since
from gridwire_gateway.pages.following import Following, following
from gridwire_gateway.pages.records import records_through
from gridwire_gateway.pages.revisions import Revisions
from gridwire_gateway.pages.scores import scores_of
from gridwire_gateway.parameters import NO_SUCH_GAME, GameId, existing_game
from gridwire_gateway.views import GameView
from gridwire_schemas.games import Game, Play, Status
from gridwire_schemas.injuries import report_key

SQL = load_queries(__file__)
router = APIRouter()

PlayOrder = Literal["newest", "oldest"]


@dataclass(frozen=True)
class BoxTable:
    category: Category
    lines: list[tuple[Line, Line | None]]
    """Each with what it was before a correction."""


@router.get("/games/{game_id}")
async def game_page(request: Request, game_id: GameId, plays: PlayOrder | None = None) -> Response:
    gateway = gateway_of(request)
    if (whole := await gateway.games.whole(await existing_game(request, game_id))) is None:
        raise HTTPException(404, NO_SUCH_GAME)
    if (game := whole.game).superseded_by:
        return RedirectResponse(f"/games/{game.superseded_by}")
    codes = [game.away.team, game.home.team]
    corrections = await corrections_of(gateway, game.game_id, None, 0, MOST_ITEMS)
    revisions = Revisions(corrections)
    order = plays or ("oldest" if game.status is Status.FINAL else "newest")
    snaps, absent = await _participation(gateway, game)
    return await render(
        request,
        "game.html",
        game=game,
        season=game.season,
        teams=await directory_of(gateway),
        records=await records_through(gateway, game.season, game.week),
        failed_checks=[check_in_words(text) for text in game.failed_checks],
        scores=scores_of(game),
        totals=compared(game, revisions),
        boxes={code: _box(game, code, revisions) for code in codes},
        order=order,
        anchors=_anchors(game.plays),
        snaps=snaps,
        absent=absent,
        reports={report.team: report for report in await injuries_of(gateway, game.season, game.week, codes)},
        lines=await lines_of(gateway, game.game_id, None, 0, MOST_ITEMS),
        corrections=corrections,
        revisions=revisions,
        names=await _names(gateway, game, [change.key for one in corrections for change in one.changes]),
        geometry=geometry,
        stalled=None if game.settled or game.basis != "official" else await stalled_since(gateway, game.season),
        following=_following(request, game, order),
    )


def _following(request: Request, game: GameView, order: PlayOrder) -> Following:
    keys = [game.game_id, *(report_key(game.season, game.week, side.team) for side in (game.away, game.home))]
    # The order is fixed when the page opens, so that the final whistle does not turn the list over.
    source = str(request.url.include_query_params(plays=order).query)
    return following(keys, "calm" if game.state == "available" else "live", f"/games/{game.game_id}?{source}")


def _box(game: Game, team: str, revisions: Revisions) -> list[BoxTable]:
    lines = [vars(line) for line in game.players if line.team == team]
    earlier = {line["player_id"]: revisions.earlier("players", line["player_id"], line) for line in lines}
    tables = []
    for category in CATEGORIES:
        # A line that a correction emptied stays, to show what it lost.
        shown = [
            line for line in lines if category.involves(line) or category.involves(earlier[line["player_id"]] or line)
        ]
        if shown:
            tables.append(
                BoxTable(category, [(line, earlier[line["player_id"]]) for line in category.best_first(shown)])
            )
    return tables


def _anchors(plays: Sequence[Play]) -> dict[int, str]:
    """By sequence. A play keeps its id from live to official, but some have none, and a few old games repeat one."""
    uses = Counter(play.play_id for play in plays)
    return {
        play.sequence: f"play-{play.play_id if play.play_id and uses[play.play_id] == 1 else -play.sequence}"
        for play in plays
    }


async def _participation(gateway: Gateway, game: Game) -> tuple[list[Line], list[Line]]:
    """The snaps, and who did not play."""
    async with read_with_live(gateway.database) as connection:
        snaps = await connection.fetch(SQL["snaps"], game.game_id)
        absent = await connection.fetch(SQL["absent"], game.game_id)
    return [dict(row) for row in snaps], [dict(row) for row in absent]


async def _names(gateway: Gateway, game: Game, keys: list[str]) -> dict[str, str]:
    """A correction can take a player's whole line away, and his name with it."""
    names = {line.player_id: line.name for line in game.players if line.name}
    if not keys:
        return names
    async with gateway.database.read() as connection:
        return {row["player_id"]: row["name"] for row in await connection.fetch(SQL["names"], keys)} | names
