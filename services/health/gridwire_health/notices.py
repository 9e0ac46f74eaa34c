"""Telling the outside world: the alarm webhook and the outbound heartbeat. Their URLs are secrets."""

import httpx
import structlog

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import Settings

SQL = load_queries(__file__)
log = structlog.get_logger()


async def deliver_notices(database: Database, client: httpx.AsyncClient, settings: Settings) -> None:
    """In order. A notice is deleted only once the webhook has taken it, so one that fails is sent again later."""
    while settings.alarm_webhook_url:
        async with database.write() as connection:
            if not await connection.fetchval(SQL["try_lock"]) or not (
                notice := await connection.fetchrow(SQL["oldest"])
            ):
                return
            request = client.build_request(
                "POST", settings.required("alarm_webhook_url"), json={"text": notice["text"]}
            )
            if not await _call(client, request, "webhook"):
                return
            await connection.execute(SQL["delivered"], notice["id"])


async def send_heartbeat(client: httpx.AsyncClient, settings: Settings) -> None:
    if settings.heartbeat_url:
        await _call(client, client.build_request("GET", settings.required("heartbeat_url")), "heartbeat")


async def _call(client: httpx.AsyncClient, request: httpx.Request, name: str) -> bool:
    try:
        response = await client.send(request)
    except httpx.HTTPError as error:
        log.warning(f"{name}.failed", error=type(error).__name__)
        return False
    if not response.is_success:
        log.warning(f"{name}.failed", status=response.status_code)
    return response.is_success
