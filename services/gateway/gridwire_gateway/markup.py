"""Templates. Everything is escaped, and a page may load nothing from elsewhere."""

import hashlib
from email.utils import formatdate
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from gridwire_gateway import phrases
from gridwire_gateway.context import gateway_of
from gridwire_gateway.leagues.sports import SPORTS
from gridwire_gateway.pages.links import Links
from gridwire_gateway.paths import league_at, prefix_of
from gridwire_gateway.responses import tagged
from gridwire_schemas.base import NFL
from gridwire_schemas.games import UNDER_WAY

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
}

_templates = Environment(
    loader=PackageLoader("gridwire_gateway"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= phrases.FILTERS
_templates.tests["under_way"] = UNDER_WAY.__contains__
# In each file's address, so that a browser never pairs a new page with the styles or scripts that it kept.
_templates.globals["static_version"] = hashlib.blake2b(
    b"".join(file.read_bytes() for file in sorted(Path(__file__).with_name("static").iterdir())), digest_size=4
).hexdigest()


def _league_frame(path: str, leagues: list[str]) -> dict[str, Any]:
    """A page of no league, or of one that is off, has the header and the credit of the one that `/` shows."""
    league = next(one for one in (league_at(path), NFL, *leagues) if one in leagues)
    return {"league": league, "sport": SPORTS.get(league), "homes": {one: prefix_of(one) or "/" for one in leagues}}


async def render(request: Request, name: str, status: int = 200, **context: Any) -> Response:
    gateway = gateway_of(request)
    links = Links(request.scope["path"], dict(request.query_params))
    frame = {"simulated": gateway.settings.simulated, "links": links, "following": None}
    frame |= _league_frame(links.path, gateway.settings.league_names)
    pieces = _templates.get_template(name).generate(frame | context)
    page = "".join([piece async for piece in gateway.priority.paced(pieces)])
    if status != 200:
        return Response(page, status, _HEADERS, "text/html")
    response = tagged(request, page.encode(), "text/html", _HEADERS)
    # Back may show a copy that the browser kept, and this is how that copy knows its age.
    response.headers["Last-Modified"] = formatdate(usegmt=True)
    return response
