"""Templates. Everything is escaped, and a page may load nothing from elsewhere."""

from typing import Any

from fastapi import Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from gridwire_gateway import phrases
from gridwire_gateway.context import gateway_of
from gridwire_gateway.responses import tagged

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
}
_POLL_SECONDS = 15

_templates = Environment(
    loader=PackageLoader("gridwire_gateway"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= phrases.FILTERS


async def render(request: Request, name: str, status: int = 200, **context: Any) -> Response:
    gateway = gateway_of(request)
    settings = gateway.settings
    # A simulated game is over in minutes, so its page keeps the pace of its feed.
    poll_seconds = settings.live_poll_seconds if settings.simulated else _POLL_SECONDS
    pieces = _templates.get_template(name).generate(context, simulated=settings.simulated, poll_seconds=poll_seconds)
    page = "".join([piece async for piece in gateway.priority.paced(pieces)])
    if status != 200:
        return Response(page, status, _HEADERS, "text/html")
    return tagged(request, page.encode(), "text/html", _HEADERS)
