"""A player's season and career."""

from collections.abc import Collection, Sequence

from fastapi import APIRouter, Request, Response

from gridwire_core.db.queries import load_queries
from gridwire_gateway.api import players
from gridwire_gateway.api.stats import game_log
from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.games import Selection
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.pages.career import career_of
from gridwire_gateway.pages.columns import CATEGORIES, FANTASY, FUMBLES, Category, Line
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import doubtful_games, stalled_since
from gridwire_gateway.pages.following import following
from gridwire_gateway.pages.points import SCORINGS, USUAL_SCORING, points_of
from gridwire_gateway.pages.positions import group_of
from gridwire_gateway.pages.revisions import Revisions
from gridwire_gateway.pages.weeks import Evidence, Listing, PlayerWeek, Snaps, weeks_of
from gridwire_gateway.parameters import PlayerId, Season
from gridwire_gateway.rosters import HAS_LEFT
from gridwire_gateway.views import GameLogLine
from gridwire_schemas.corrections import Correction
from gridwire_schemas.scoring import Preset
from gridwire_schemas.stats import PlayerLine
from gridwire_schemas.units import Player

SQL = load_queries(__file__)
router = APIRouter()

# A kind of stat outside his position's gets columns if he has it in this share of his games.
_OFTEN = 0.5


@router.get("/players/{player_id}")
async def player_page(
    request: Request, player_id: PlayerId, season: Season = None, scoring: Preset = USUAL_SCORING, chart: str = ""
) -> Response:
    gateway = gateway_of(request)
    player = await players.existing_player(gateway, player_id)
    log = await game_log(gateway, player_id, None, "", MOST_ITEMS)
    lines = [_scored(line, scoring) for line in log]
    snaps = await gateway.rows(Snaps, SQL["snaps"], player_id)
    async with gateway.database.read() as connection:
        rostered = [season for (season,) in await connection.fetch(SQL["rostered"], player_id)]
    played = {line.season for line in log} | {game.season for game in snaps}
    season = season or max(played or rostered, default=None)
    weeks = await _weeks(gateway, player_id, season, lines, snaps) if season else []
    categories = _categories(player.position or (log[-1].position if log else None), lines)
    shown = [*categories[:1], *([FANTASY] if any(one.scores_fantasy for one in categories) else []), *categories[1:]]
    charted = {column.key: column for category in shown for column in category.brief_columns}
    plotted = charted.get(chart) or (shown[0].main_column if shown else None)
    amounts = [plotted.value(week.line) or 0 for week in weeks if week.line] if plotted else []
    loaded = (await calendar_of(gateway, season)).seasons
    doubts = [game for game in await doubtful_games(gateway, None) if game.touches_the_figures]
    return await render(
        request,
        "player.html",
        player=player,
        season=season,
        seasons=sorted(played.union(rostered), reverse=True),
        loaded=loaded,
        unloaded=_unloaded(player, played, loaded),
        weeks=weeks,
        earlier=await _earlier(gateway, [line for line in log if line.season == season], scoring),
        categories=shown,
        others=[category for category in CATEGORIES if category not in shown],
        charted=charted.values(),
        chart=plotted,
        tallest=max([1, *amounts]),
        regular=career_of(lines, snaps, regular=True),
        playoffs=career_of(lines, snaps, regular=False),
        doubted={(game.season, game.game_type == "REG", team) for game in doubts for team in game.teams},
        doubted_games={game.game_id for game in doubts},
        scoring=scoring,
        scorings=SCORINGS,
        teams=await directory_of(gateway),
        stalled=await stalled_since(gateway, season),
        live_lines=await _live_lines(gateway, player_id, weeks, scoring),
        following=following([week.game.game_id for week in weeks if week.game] or [f"{season}_"], "live"),
    )


def _scored(line: PlayerLine, scoring: Preset) -> Line:
    return vars(line) | {"points": points_of(line, scoring)}


def _unloaded(player: Player, played: Collection[int], loaded: Collection[int]) -> list[int]:
    """The seasons of his career of which nothing is known here."""
    years = [*played, *filter(None, (player.rookie_season, player.last_season))]
    return [year for year in range(min(years), max(years) + 1) if year not in loaded] if years else []


def _categories(position: str | None, lines: Sequence[Line]) -> list[Category]:
    own = group_of(position).categories
    often = [
        category
        for category in CATEGORIES
        if category not in (*own, FUMBLES) and sum(map(category.involves, lines)) > max(_OFTEN * len(lines), 2)
    ]
    return [*own, *often]


async def _weeks(
    gateway: Gateway, player_id: str, season: int, lines: Sequence[Line], snaps: Sequence[Snaps]
) -> list[PlayerWeek]:
    listings = await gateway.rows(Listing, SQL["listings"], player_id, season, HAS_LEFT)
    teams = {line["team"] for line in lines if line["season"] == season}
    teams |= {game.team for game in snaps if game.season == season} | {one.team for one in listings if one.team}
    if not teams:
        return []
    games = await gateway.games.listed(Selection(season, teams=sorted(teams)), "", MOST_ITEMS)
    without_a_line = {game.game_id for game in games} - {line["game_id"] for line in lines}
    async with gateway.database.read() as connection:
        appearances = await connection.fetch(SQL["appearances"], player_id, list(without_a_line))
    evidence = Evidence(
        lines={line["week"]: line for line in lines if line["season"] == season},
        snaps={game.week: game for game in snaps if game.season == season},
        listings={listing.week: listing for listing in listings},
        appearances={row["game_id"]: row["status"] for row in appearances},
    )
    return weeks_of(evidence, games)


async def _live_lines(
    gateway: Gateway, player_id: str, weeks: Sequence[PlayerWeek], scoring: Preset
) -> dict[str, Line]:
    """By game. They are shown in his log, and count in no total."""
    found: dict[str, Line] = {}
    for game_id in [week.game.game_id for week in weeks if week.game and week.game.basis == "live"]:
        if (head := await gateway.games.head(game_id)) and (whole := await gateway.games.whole(head)):
            for line in whole.game.players:
                if line.player_id == player_id:
                    found[game_id] = _scored(line, scoring)
    return found


async def _earlier(gateway: Gateway, log: Sequence[GameLogLine], scoring: Preset) -> dict[str, Line]:
    """His corrected lines as they were, by game."""
    corrections = await gateway.rows(Correction, SQL["corrections"], [line.game_id for line in log])
    earlier = {}
    for line in log:
        revisions = Revisions(correction for correction in corrections if correction.game_id == line.game_id)
        if before := revisions.of("players", line.player_id):
            earlier[line.game_id] = _scored(line.model_copy(update=before), scoring)
    return earlier
