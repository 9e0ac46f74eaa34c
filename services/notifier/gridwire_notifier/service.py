"""The notifier as a service: it queues moments for webhooks, delivers them, and keeps house."""

from gridwire_accounts.accounts import prune
from gridwire_core.db.database import open_database
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.open_files import room_for_connections
from gridwire_core.service import Runtime
from gridwire_notifier.dispatcher import Dispatcher
from gridwire_notifier.intake import NAME, Intake
from gridwire_notifier.notices import send_notices
from gridwire_notifier.resolver import Resolver
from gridwire_notifier.sender import Sender
from gridwire_schemas import topics

NOTICE_SECONDS = 30
_MOST_AT_ONCE = 10_000


async def serve(runtime: Runtime, sender: Sender | None = None) -> None:
    settings = runtime.settings
    url = settings.required("accounts_database_url", "database_url")
    sender = sender or Sender(settings, runtime.clock, Resolver())
    async with open_database(settings, url, size=5) as database:
        dispatcher = Dispatcher(runtime, database, sender, min(room_for_connections(), _MOST_AT_ONCE))
        intake = Intake(runtime, database, dispatcher.wake)
        runtime.probes.readiness.append(dispatcher.blocked)
        live = Subscription(topics.LIVE_MOMENTS, intake.handle, long_poll_ms=100)
        async with hosted_bus(runtime, NAME, live, Subscription(topics.MOMENTS, intake.handle)):
            await runtime.run(
                dispatcher.run(),
                runtime.repeat("notices", lambda: send_notices(database, settings), NOTICE_SECONDS),
                runtime.repeat("prune", lambda: prune(database, settings.retention_days), 3600),
            )
