"""Telling a webhook's owner that it has been switched off. A notice that cannot be sent is tried again."""

import httpx
import structlog

from gridwire_accounts.errors import MailFailed
from gridwire_accounts.mail import send_mail
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import Settings
from gridwire_notifier.formats import for_slack

SQL = load_queries(__file__)
log = structlog.get_logger()

_TIMEOUT_SECONDS = 10


async def send_notices(database: Database, settings: Settings) -> None:
    async with database.connection() as connection:
        due = await connection.fetch(SQL["due"])
    for webhook_id, url, reason, email in due:
        text = (
            f"Gridwire has switched off the webhook {webhook_id}, to {httpx.URL(url).host}, since {reason}. "
            "What was waiting for it is dropped. Sending it a test switches it on again."
        )
        try:
            await _tell(settings, email, text)
        except (MailFailed, httpx.HTTPError) as error:
            log.warning("notice.failed", webhook_id=webhook_id, error=type(error).__name__)
        else:
            async with database.connection() as connection:
                await connection.execute(SQL["sent"], webhook_id)


async def _tell(settings: Settings, email: str | None, text: str) -> None:
    """With no way to send it, the webhook's own listing is the notice."""
    if email and settings.smtp_url:
        await send_mail(settings, email, "A Gridwire webhook of yours is switched off", text)
    elif not email and settings.alarm_webhook_url:
        async with httpx.AsyncClient(timeout=_TIMEOUT_SECONDS) as client:
            (await client.post(settings.required("alarm_webhook_url"), json=for_slack(text))).raise_for_status()
