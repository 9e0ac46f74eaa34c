"""Making the topics end with the database's values, for `republish` and `restore`."""

from collections.abc import Sequence

from gridwire_cli.terminal import say
from gridwire_core.db.database import Database, open_database
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.admin import create_topics
from gridwire_core.kafka.cluster import Cluster
from gridwire_core.kafka.interfaces import Broker
from gridwire_core.settings import Settings
from gridwire_health import refill as health_topics
from gridwire_publisher import refill as publisher_topics
from gridwire_publisher.recovery import recover_games, recover_reports
from gridwire_publisher.traces import read_traces
from gridwire_schemas.base import lane_label
from gridwire_schemas.envelope import Stamper

_REFILLS = publisher_topics.REFILLS | health_topics.REFILLS
REFILLED = list(_REFILLS)


async def republish(settings: Settings, names: Sequence[str], force: bool) -> None:
    url, left_out = settings.required("database_url"), None
    await create_topics(settings)
    for league in settings.league_names:
        async with open_database(settings.of_league(league), url, size=2) as database:
            try:
                await refill(database, Cluster(settings), Stamper(), names, force)
            except publisher_topics.DamagedGames as damaged:
                left_out = damaged
    if left_out:
        raise left_out


async def refill(database: Database, broker: Broker, stamper: Stamper, names: Sequence[str], force: bool) -> None:
    await _supersede_lost_history(database, broker, stamper, names, force)
    left_out = None
    for name in names:
        try:
            say(f"{lane_label(database.league, name)}: {await _REFILLS[name](database, stamper)} events queued")
        except publisher_topics.DamagedGames as damaged:
            left_out = damaged
    if left_out:
        raise left_out


async def _supersede_lost_history(
    database: Database, broker: Broker, stamper: Stamper, names: Sequence[str], force: bool
) -> None:
    traces = await read_traces(database, broker)
    if not force and (doubt := traces.why_not_this_database()):
        raise GridwireError(
            f"{doubt} The topics may be the only copy, so nothing was sent. Check GRIDWIRE_DATABASE_URL, or restore "
            "a backup. To take back from consumers all that this database lacks, pass --force."
        )
    if {"games", "live", "corrections"} & {*names} and (games := await recover_games(database, traces, stamper)):
        say(f"{games} games were ahead of the database on the topics, and are published again above that.")
    if "injuries" in names and (reports := await recover_reports(database, traces, stamper)):
        say(f"{reports} injury reports were ahead of the database on their topic, and are published again above that.")
    if "verdicts" in names:
        await health_topics.withdraw_stray_verdicts(database, broker, stamper)
