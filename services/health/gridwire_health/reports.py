"""What `gridwire status` and `gridwire explain` read."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from pydantic import TypeAdapter

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError
from gridwire_health.evidence import Entry
from gridwire_health.rules import drift
from gridwire_health.rules.repairs import Limitation
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.base import NFL, TABLE_LANES
from gridwire_schemas.health import LaneHealth, LaneReport
from gridwire_schemas.releases import AnyReceipt

SQL = load_queries(__file__)


@dataclass(frozen=True)
class Overview:
    controller: str
    """`sweeping`, `dry_run`, `stopped` or `never_swept`."""
    swept_at: datetime | None
    lanes: list[LaneHealth]
    receipts: list[AnyReceipt]
    tables: list[LaneReport]
    table_receipts: list[AnyReceipt]
    states: dict[str, int]
    findings: dict[str, list[str]]
    """The games that have each kind."""
    limitations: list[Limitation]
    outbox_depth: int
    overdue: list[str]
    """The games whose official result is past its deadline."""
    topic_drift: list[str]
    """What the last audit found different between a topic and the database."""
    awaiting_mapping: list[int]
    """The seasons with results that an older mapping read, and that their next run reads again."""

    @property
    def alarms(self) -> list[str]:
        """A controller that has stopped is an alarm too, since it can raise no other."""
        alarms = []
        if self.controller == "stopped":
            alarms.append("the controller has stopped sweeping, so no game is available")
        alarms += [f"{lane.lane}: {lane.detail}" for lane in (*self.lanes, *self.tables) if lane.alarm]
        if len(self.overdue) == 1:
            alarms.append(f"1 game is overdue: {self.overdue[0]} has no official result")
        elif self.overdue:
            alarms.append(f"{len(self.overdue)} games are overdue, with no official result, from {self.overdue[0]} on")
        return alarms + [f"topic drift: {detail}" for detail in self.topic_drift]


async def overview(database: Database, mapping_version: int) -> Overview:
    async with database.read() as connection:
        (controller,) = await connection.fetch(SQL["controller"])
        receipts = [AnyReceipt.model_validate_json(text) for (text,) in await connection.fetch(SQL["last_receipts"])]
        return Overview(
            controller=controller["mode"],
            swept_at=controller["swept_at"],
            lanes=[LaneHealth(**row) for row in await connection.fetch(SQL["lanes"])],
            receipts=[receipt for receipt in receipts if receipt.lane not in TABLE_LANES],
            tables=[LaneReport(**row) for row in await connection.fetch(SQL["tables"])],
            table_receipts=[receipt for receipt in receipts if receipt.lane in TABLE_LANES],
            states={row[0]: row[1] for row in await connection.fetch(SQL["states"])},
            findings={row[0]: row[1] for row in await connection.fetch(SQL["findings"])},
            limitations=TypeAdapter(list[Limitation]).validate_json(controller["limitations"]),
            outbox_depth=await connection.fetchval(SQL["outbox_depth"]),
            overdue=[game_id for (game_id,) in await connection.fetch(SQL["overdue"])],
            topic_drift=[detail for (detail,) in await connection.fetch(SQL["topic_drift"], list(drift.Kind))],
            awaiting_mapping=await connection.fetchval(SQL["awaiting_mapping"], mapping_version),
        )


@dataclass(frozen=True)
class Explanation:
    game_id: str
    season: int
    state: str
    reason: str | None
    chain: list[Entry]
    attestations: dict[UUID, Attestation]
    repairs: list[datetime]


async def explanation(database: Database, game_id: str) -> Explanation:
    async with database.read() as connection:
        if (now := await connection.fetchrow(SQL["state"], game_id)) is None:
            hold = await connection.fetchval(SQL["hold"], game_id)
            raise GridwireError(_why_unjudged(game_id, database.league, hold and Attestation.model_validate_json(hold)))
        attested = [
            Attestation.model_validate_json(text) for (text,) in await connection.fetch(SQL["attested"], game_id)
        ]
        return Explanation(
            game_id=game_id,
            season=now["season"],
            state=now["state"],
            reason=now["reason"],
            chain=[Entry.model_validate_json(text) for (text,) in await connection.fetch(SQL["chain"], game_id)],
            attestations={one.attestation_id: one for one in attested},
            repairs=[moment for (moment,) in await connection.fetch(SQL["repairs"], game_id)],
        )


def _why_unjudged(game_id: str, league: str, hold: Attestation | None) -> str:
    """An id that is held as another game's duplicate has no verdicts of its own."""
    if hold and hold.rival:
        option = "" if league == NFL else f" --league {league}"
        return f"{game_id} is held ({hold.detail}). See `gridwire explain {hold.rival}{option}`."
    is_football = league == NFL and not game_id.isdecimal()
    hint = "Ids look like 2025_04_GB_DAL." if is_football else f"Only {league} was searched: check --league."
    return f"No schedule has a game {game_id!r}. {hint}"
