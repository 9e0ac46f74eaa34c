"""The application: its routes, errors, limits and cross-origin policy."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Response, params
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from gridwire_accounts.models import NewWebhook
from gridwire_gateway import ignored
from gridwire_gateway.access import pages as account_pages
from gridwire_gateway.access.guard import Guard
from gridwire_gateway.access.refusals import handle_refusals
from gridwire_gateway.admission import Admission
from gridwire_gateway.api import account, changes, fantasy, games, health, injuries, players, seasons, stats, tables
from gridwire_gateway.compression import Compression
from gridwire_gateway.context import Gateway
from gridwire_gateway.leagues.pages import pages_of
from gridwire_gateway.leagues.routes import router_of
from gridwire_gateway.leagues.sports import SPORTS
from gridwire_gateway.pages import routes as pages
from gridwire_gateway.problems import Problem, documented, handle_errors
from gridwire_schemas.base import LEAGUE_NAMES, NFL
from gridwire_schemas.scoring import Rules

BODIES = (Rules, NewWebhook, account.Confirmation)


def routed_app(leagues: Sequence[str] = LEAGUE_NAMES) -> FastAPI:
    """The routes of a league that is not among these say so. The OpenAPI document has every league's."""
    app = FastAPI(
        title="Gridwire",
        version=version("gridwire"),
        description="Games, box scores and injuries. The NFL's official data is nflverse's, under CC BY 4.0.",
        # Swagger's and ReDoc's pages load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    usual = {304: {"description": "Not Modified"}, **documented(401, 422, 429, 503)}
    for module in (games, players, stats, fantasy, seasons, tables, injuries, changes, health):
        app.include_router(module.router, prefix="/v1", responses=usual, dependencies=_unless_on(NFL, leagues))
    app.include_router(account.router, prefix="/v1")
    if NFL not in leagues:
        app.add_api_route("/", _leading_to(leagues[0]), include_in_schema=False)
    app.include_router(pages.router, include_in_schema=False, dependencies=_unless_on(NFL, leagues))
    app.include_router(pages.of_no_league, include_in_schema=False)
    for name, sport in SPORTS.items():
        if name in leagues:
            app.include_router(router_of(sport), prefix=f"/v1/{name}", responses=usual | documented(404))
            app.include_router(pages_of(sport), include_in_schema=False)
        else:
            for path in (f"/v1/{name}/{{rest:path}}", f"/{name}", f"/{name}/{{rest:path}}"):
                app.add_api_route(path, _refusing(name))
    app.include_router(account_pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    handle_errors(app)
    handle_refusals(app)
    _describe_bodies(app)
    return app


@cache
def _document() -> dict[str, Any]:
    """The same for every gateway, whichever leagues it serves."""
    return routed_app().openapi()


def create_app(gateway: Gateway, most_streams: int) -> ASGIApp:
    app = routed_app(gateway.settings.league_names)
    app.openapi = _document  # type: ignore[method-assign]
    app.state.gateway = gateway
    app.add_middleware(Compression, gateway.priority)
    app.add_middleware(Admission, gateway.priority, most_streams, gateway.settings.gateway_max_waiting)
    app.add_middleware(Guard, gateway.keeper, gateway.settings.access == "keys")
    answering = _with_head(app)
    if origins := gateway.settings.cors_origins.replace(",", " ").split():
        methods, asked = ["GET", "HEAD", "POST", "DELETE"], ["Authorization", "If-None-Match", "Last-Event-ID"]
        shown = ["ETag", "Link", "Retry-After", ignored.HEADER]
        return CORSMiddleware(answering, origins, methods, allow_headers=asked, expose_headers=shown)
    return answering


def _unless_on(league: str, leagues: Sequence[str]) -> list[params.Depends]:
    """Decided once, so that a league that is on pays nothing for it."""
    return [] if league in leagues else [params.Depends(_refusing(league))]


def _refusing(league: str) -> Callable[[], Awaitable[None]]:
    async def refuse() -> None:
        raise HTTPException(404, f"The league {league} is switched off here. Add it to GRIDWIRE_LEAGUES.")

    return refuse


def _leading_to(league: str) -> Callable[[], Awaitable[Response]]:
    async def home() -> Response:
        return RedirectResponse(f"/{league}")

    return home


def _with_head(app: ASGIApp) -> ASGIApp:
    """HEAD is answered as GET. The server leaves the body out."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "method": "GET"} if scope.get("method") == "HEAD" else scope, receive, send)

    return answer


def _describe_bodies(app: FastAPI) -> None:
    """Those that the framework neither reads nor writes."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        place = "#/components/schemas/{model}"
        problem = Problem.model_json_schema(ref_template=place, mode="serialization")
        document["components"]["schemas"] |= {**problem.pop("$defs"), "Problem": problem}
        for model in BODIES:
            body = model.model_json_schema(ref_template=place)
            document["components"]["schemas"] |= {**body.pop("$defs", {}), model.__name__: body}
        return document

    app.openapi = openapi  # type: ignore[method-assign]
