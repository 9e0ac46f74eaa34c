"""The marks, and the units that have been committed."""

from dataclasses import astuple
from datetime import datetime

from gridwire_core.db.database import Connection
from gridwire_core.db.league_schemas import lock_name
from gridwire_core.db.queries import load_queries
from gridwire_core.releases import gate
from gridwire_publisher import writer
from gridwire_publisher.rules.effects import Effects, UnitNote
from gridwire_publisher.rules.facts import Offer
from gridwire_schemas.releases import Failure, RunOpened

SQL = load_queries(__file__)


class NoLongerAdmitted(Exception):
    """A newer release passed the gate while this one's units were on their way."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(str(failure))
        self.failure = failure


async def lock_marks(connection: Connection, lane: str, season: int) -> None:
    """Waits for the units that are being written, and keeps new ones from asking the gate."""
    await connection.execute(SQL["lock_marks"], lock_name(connection, f"marks:{lane}:{season}"))


async def load_marks(connection: Connection, lane: str, season: int) -> gate.Marks:
    rows = await connection.fetch(SQL["marks"], lane, season)
    return {dataset: gate.Mark(*mark) for dataset, *mark in rows}


async def move_marks(connection: Connection, lane: str, season: int, marks: gate.Marks) -> None:
    rows = [(lane, season, dataset, *astuple(mark)) for dataset, mark in marks.items()]
    await connection.executemany(SQL["move_mark"], rows)


async def ask_gate(connection: Connection, opening: RunOpened, now: datetime) -> Failure | None:
    release = opening.release
    return gate.refusal(release, opening.switched_off, await load_marks(connection, release.lane, release.season), now)


async def hold_gate_open(connection: Connection, opening: RunOpened, now: datetime) -> None:
    """Ask the gate again, and keep its marks still until the transaction ends. Call this before taking other locks."""
    await connection.execute(
        SQL["share_marks"], lock_name(connection, f"marks:{opening.release.lane}:{opening.release.season}")
    )
    if failure := await ask_gate(connection, opening, now):
        raise NoLongerAdmitted(failure)


async def committed_unit(connection: Connection, offer: Offer) -> tuple[str, int, datetime | None] | None:
    """Its hash, its mapping version and its date."""
    row = await connection.fetchrow(SQL["committed"], offer.opening.release.lane, offer.name)
    return (row["sha256"], row["mapping_version"], row["as_of"]) if row else None


async def commit_unit(connection: Connection, offer: Offer, as_of: datetime | None) -> None:
    release = offer.opening.release
    note = UnitNote(release.lane, offer.name, offer.sha256, release.mapping_version, as_of)
    await writer.apply(connection, Effects(units=[note]), offer.stamper)


async def forget_unit(connection: Connection, offer: Offer) -> None:
    """What is stored is now neither this unit nor the last, so the next run must read its own."""
    await connection.execute(SQL["forget"], offer.opening.release.lane, offer.name)
